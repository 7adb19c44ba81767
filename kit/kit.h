/* The loop of a team's own strategy, in pieces, for a language that keeps its own loop. */
#pragma once

#include "libshared/physics/robot.h"
#include "libshared/strategy/strategy.h"

/* The strings must last. */
void kit_open(int argc, char **argv);

/* The next frame's input, or NULL when it is time to leave. */
const StrategyInput *kit_next(void);

/* To fill before kit_publish. */
IntentFrame *kit_intents(void);

void kit_publish(void);

/* The robots' limits, under the last input's parameters. */
Limits kit_limits(void);

/* Returns the exit status. */
int kit_close(void);

/* The frames' layouts, as JSON. */
const char *kit_schema(void);

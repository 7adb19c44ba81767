/* A strategy reads the situation and gives each robot an intent. */
#pragma once

#include "schemas/frames.h"

typedef struct {
    const WorldFrame *world;
    /* How the intents in force are going, with their roles: a newcomer inherits those from here. */
    const ProgressFrame *progress;
    const ParamsFrame *settings;
    /* For libshared/debug/debug.h. */
    DebugFrame *debug;
} StrategyInput;

typedef struct {
    const char *name;
    /* Fills the intents, which start absent, of the robots that should move. */
    void (*decide)(const StrategyInput *in, Intent *intents);
} Strategy;

/* A frame that answers this input, with no intents in it yet. */
IntentFrame strategy_blank(const StrategyInput *in, Nanos now);

void strategy_step(const Strategy *strategy, const StrategyInput *in, Nanos now, IntentFrame *out);

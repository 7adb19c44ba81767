/* A strategy reads the situation and gives each robot an intent. */
#pragma once

#include "schemas/frames.h"

#include <stddef.h>

typedef struct {
    const WorldFrame *world;
    /* How the intents in force are going, with their roles: a newcomer inherits those from here. */
    const ProgressFrame *progress;
    const ParamsFrame *settings;
} StrategyInput;

typedef struct {
    const char *name;
    const char *about;
    /* Fills the intents, which start absent, of the robots that should move. */
    void (*decide)(const StrategyInput *in, Intent *intents);
} Strategy;

extern const Strategy STRATEGIES[];
extern const size_t STRATEGY_COUNT;

/* The built-in strategy of this name, or NULL. */
const Strategy *strategy_find(const char *name);

void strategy_step(const Strategy *strategy, const StrategyInput *in, Nanos now, IntentFrame *out);

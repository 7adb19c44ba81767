/* A strategy reads the situation and gives each robot an intent. */
#pragma once

#include "schemas/frames.h"

constexpr int MIND_BYTES = 16 << 10;

/* What a strategy keeps between frames. */
typedef struct {
    /* These go out with the intents, and so outlive a restart. */
    Lessons lessons;
    /* Zeros at the start. */
    alignas(max_align_t) unsigned char memory[MIND_BYTES];
} Mind;

typedef struct {
    const WorldFrame *world;
    /* How the intents in force are going, with their roles: a newcomer inherits those from here. */
    const ProgressFrame *progress;
    const ParamsFrame *settings;
    /* For libshared/debug/debug.h. */
    DebugFrame *debug;
    Mind *mind;
} StrategyInput;

typedef struct {
    const char *name;
    /* Fills the intents, which start absent, of the robots that should move. */
    void (*decide)(const StrategyInput *in, Intent *intents);
} Strategy;

/* A frame that answers this input, with no intents in it yet. */
IntentFrame strategy_blank(const StrategyInput *in, Nanos now);

void strategy_step(const Strategy *strategy, const StrategyInput *in, Nanos now, IntentFrame *out);

/* Runs today's code on the very inputs that a recorded output says it consumed. */
#pragma once

#include "libshared/strategy/lockstep.h"
#include "services/cli/replay/history.h"
#include "services/planner/planner.h"
#include "services/strategy/built_in.h"
#include "services/world/onboard/navigator.h"
#include "services/world/world.h"

/* What is changed for the rerun, besides the code. */
typedef struct {
    /* KEY=VALUE, ending with NULL. */
    const char *const *settings;
    /* A strategy to run in place of each recorded one, or NULL. */
    const char *strategy;
    /* Where a team's own strategies are on this PC. */
    const Params *local;
} Changes;

typedef struct {
    const History *history;
    const Changes *changes;
    /* The recorded parameters with the changes, as last worked out. */
    ParamsFrame settings;
} Rerun;

typedef struct {
    StrategySource source;
    Guest guest;
    Mind mind;
} StrategyState;

typedef union {
    World world;
    Navigator navigator;
    Planner planner;
    StrategyState strategy;
} StageState;

/* Fails, saying why, if an input is not in the recording. A frame of step 1 starts the state
 * afresh. */
typedef bool StageRerun(Rerun *rerun, StageState *state, const char *title,
                        const AnyFrame *recorded, AnyFrame *out, Error *error);

/* The names of the rings that these read and write, ending with NULL. */
extern const char *const RINGS_OF_STAGES[];

StageRerun rerun_world;
StageRerun rerun_strategy;
StageRerun rerun_planner;

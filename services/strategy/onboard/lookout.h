/* The panning camera's behaviours. It locks on one target, and changes when another has gone unseen
 * for longer than that one can bear. It aims in the field's frame, so the body turns under it. */
#pragma once

#include "libshared/strategy/strategy.h"

/* A goal that has not been seen for this long is hidden, or is not where it was thought. */
#define GOAL_LOST (3 * SECOND)

/* What the camera is doing. */
typedef enum {
    FIND_THEIR_GOAL,
    FIND_OUR_GOAL,
    FIND_BALL,
    LOCK_GOAL,
    LOCK_BALL,
    LOCK_OBSTACLE
} Vigil;

/* Zero is a fresh start. */
typedef struct {
    Vigil vigil;
    Nanos since_ns;
    /* When it last finished with each. */
    Nanos left_ns[LOCK_OBSTACLE + 1];
    bool sweeps_right;
} Lookout;

/* `obstacle` may be NULL. */
Gaze lookout_step(Lookout *lookout, const StrategyInput *in, const Robot *robot,
                  const Robot *obstacle);

/* Long runs in the simulator that try the planner and the rules. */
#pragma once

#include "services/cli/lockstep/bout.h"

typedef struct {
    uint32_t crossings, crash_fouls, their_crash_fouls;
    /* RMS distance from the plan, in metres: always, and within a tenth of top speed. */
    float error, error_at_speed;
    float mean_speed;
} Traffic;

/* Blue's robots cross the field again and again, through opponents that swerve at random at up to
 * 2 m/s and avoid nothing. */
Traffic traffic_trial(const Params *params, uint32_t seed, Nanos span);

typedef struct {
    /* Called against blue. */
    Tally tally;
    uint32_t restarts;
    /* Steps in which a robot was partly in a defense area that it may not enter, or at a wall. */
    uint32_t trespasses;
} Rogue;

/* Blue's strategy sends random and illegal intents, while the referee goes through every restart
 * for both teams, and `simple` plays yellow. */
Rogue rogue_trial(const Params *params, uint32_t seed, Nanos span);

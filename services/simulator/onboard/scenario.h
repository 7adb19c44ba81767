/* What the rover meets: where things start, and what happens to it on the way. */
#pragma once

#include "services/simulator/onboard/rover.h"

typedef struct {
    Random random;
    /* Times that the ball has been taken away, or something has got in the robot's way. */
    uint32_t upsets;
    /* Walkers that have come within a metre of it. */
    uint32_t meetings;
    bool met;
    /* When the next thing is to happen; 0 for nothing. */
    Nanos due_ns;
} Script;

/* On a field, puts the ball, the robot and any opponent at random. The seed's last two bits choose
 * the robot's zone. */
void script_start(Script *script, const Rover *rover, Pitch *pitch, const SimulatorParams *params);

/* Call after each step of the physics. A ball that is out of play is put back after a while. */
void script_step(Script *script, const Rover *rover, Pitch *pitch, const SimulatorParams *params);

static inline Body *script_opponent(const Rover *rover, Pitch *pitch)
{
    return &pitch->robots[rover->team == TEAM_BLUE ? TEAM_YELLOW : TEAM_BLUE][0];
}

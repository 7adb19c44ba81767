/* Stands a league simulator in for ours. A bout's blue team plays in it in real time, and the
 * bout's pitch becomes a picture of what its cameras show. */
#pragma once

#include "services/cli/lockstep/bout.h"
#include "services/radio/link.h"

typedef struct {
    Bout *bout;
    int cameras, control;
    Link link;
    Nanos seen_ns;
    uint32_t kicks;
} Outside;

/* Takes over a bout that has just started, and waits for the field's geometry. Ends the program if
 * that or any later packet does not come. */
void outside_open(Outside *outside, Bout *bout);

/* Moves the simulator's ball and robots to where the pitch has them, and lets them settle. */
void outside_arrange(Outside *outside);

/* As bout_play, for one step of the pitch. */
void outside_play(Outside *outside);

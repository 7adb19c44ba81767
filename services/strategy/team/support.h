/* Finds the best places to wait for a pass, over the whole field. */
#pragma once

#include "services/strategy/team/situation.h"

enum {
    SUPPORT_COLUMNS = 24,
    SUPPORT_ROWS = 16,
    SUPPORT_CELLS = SUPPORT_COLUMNS * SUPPORT_ROWS
};

/* Zero is a fresh start. */
typedef struct {
    /* Averaged over the last moments, since a robot needs a second to get anywhere. */
    float worth[SUPPORT_CELLS];
    int next_cell;
    Vec2 places[MAX_ROBOTS];
    int cells[MAX_ROBOTS];
    int count;
} Support;

/* Rates a part of the field afresh, for a ball at `from`, and chooses `count` places, best first.
 */
void support_update(Support *support, const Situation *situation, Vec2 from, int count);

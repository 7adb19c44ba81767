/* Finds the best places to wait for a pass, over the whole field. */
#pragma once

#include "services/strategy/team/situation.h"

constexpr int SUPPORT_COLUMNS = 24;
constexpr int SUPPORT_ROWS = 16;
constexpr int SUPPORT_CELLS = SUPPORT_COLUMNS * SUPPORT_ROWS;

/* Zero is a fresh start. */
typedef struct {
    /* Averaged over the last moments, since a robot needs a second to get anywhere. */
    float worth[SUPPORT_CELLS];
    int next_cell;
    /* A bit for each robot that supports, and by id the cell that it is making for. */
    uint32_t supporters;
    int cells[MAX_ROBOTS];
} Support;

/* Rates a part of the field afresh, for a ball at `from`. Each supporter then takes the best place
 * that is near it and apart from the others', which goes to `places` by its id. */
void support_update(Support *support, const Situation *situation, Vec2 from, uint32_t supporters,
                    Vec2 *places);

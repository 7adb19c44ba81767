/* Random walks on a grid, which the ants and the feedback search both make. */
#pragma once

#include "services/planner/paths/quest.h"

/* Gives a weight to each open way from a cell, which is this far from the walk's end. */
typedef void Weigh(const Quest *quest, Cell cell, uint32_t open, Offset left, float *weights);

/* Draws each step by weight, never enters a cell twice, and backs out of dead ends. So it arrives
 * if any path can. It leaves quest->trail, and every cell that it entered in quest->visited. */
bool walk(Quest *quest, Cell from, Cell to, Weigh *weigh);

/* Shortens quest->trail, wherever a straight run joins two of its cells, and turns it round. */
void walk_straighten(Quest *quest);

/* Marks each cell by its strongest link, on a scale from `least` that is even in the logarithm. */
void walk_mark_links(const Quest *quest, float least);

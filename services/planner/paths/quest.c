#include "services/planner/paths/quest.h"

#include <stdlib.h>
#include <string.h>

/* A search ends once this share of its iterations has gone by with nothing shorter. */
#define PATIENCE 0.1f

Quest quest_begin(const Grid *grid, uint32_t *words)
{
    const size_t cells = grid_cells(grid);
    memset(words, 0, cells * sizeof *words);
    return (Quest){.grid = grid,
                   .steps_left = INT64_MAX,
                   .stamps = words,
                   .best = {(Cell *)(words + cells), .length = INFINITY},
                   .trail.cells = (Cell *)(words + 2 * cells),
                   .runner_up.cells = (Cell *)(words + 3 * cells),
                   .visited = (Cell *)(words + 4 * cells),
                   .indices = (Cell *)(words + 5 * cells),
                   .values = (float *)(words + 6 * cells),
                   .spare = (Cell *)(words + 7 * cells),
                   .links = (float *)(words + 8 * cells)};
}

bool quest_offer(Quest *quest, const Trail *trail)
{
    const bool shorter = trail->length < quest->best.length - 1e-3f;
    if (shorter) {
        trail_copy(&quest->best, trail);
    }
    return shorter;
}

bool quest_goes_on(Quest *quest, uint32_t iterations, uint32_t idle)
{
    if (quest->insight) {
        quest->insight->history[quest->insight->iterations++] =
            quest->best.length * quest->grid->side;
    }
    const Offset offset = grid_offset(quest->grid, quest->start, quest->goal);
    return iterations < quest->params->iterations &&
           (float)idle < PATIENCE * (float)quest->params->iterations && quest->steps_left > 0 &&
           quest->best.length > octile(offset.x, offset.y) + 1e-3f;
}

void quest_path(const Quest *quest, Vec2 from, Vec2 to, Path *path)
{
    path->count = 0;
    path->points[path->count++] = from;
    for (int i = 0; i < quest->best.count; i++) {
        path->points[path->count++] = grid_centre(quest->grid, quest->best.cells[i]);
    }
    path->points[path->count++] = to;
}

void trail_copy(Trail *to, const Trail *from)
{
    memcpy(to->cells, from->cells, (size_t)from->count * sizeof(Cell));
    to->count = from->count;
    to->length = from->length;
}

void trail_reverse(Trail *trail)
{
    for (int first = 0, last = trail->count - 1; first < last; first++, last--) {
        const Cell cell = trail->cells[first];
        trail->cells[first] = trail->cells[last];
        trail->cells[last] = cell;
    }
}

void trail_measure(Trail *trail, const Grid *grid)
{
    int straight = 0;
    for (int i = 1; i < trail->count; i++) {
        const int step = abs(trail->cells[i] - trail->cells[i - 1]);
        straight += step == 1 || step == grid->width;
    }
    trail->length = (float)straight + DIAGONAL * (float)(trail->count - 1 - straight);
}

int trail_way(const Trail *trail, int index, const Grid *grid)
{
    int way = 0;
    while (trail->cells[index] + grid_step(grid, way) != trail->cells[index + 1]) {
        way++;
    }
    return way;
}

/* Pheromone lies on cells, and says how far the goal is by the best trail through each. An ant on
 * its way home marks every cell that it entered, and a mark gives way only to a stronger one. So
 * trails that touch are joined, and a long first trail misleads nobody. */
#include "services/planner/paths/walk.h"
#include "services/planner/planners/ant_colony/ant_colony.h"

/* A cell with no pheromone is hoped to be this much farther from the goal than the crow flies. */
#define HOPE 1.2f
/* How fast a way's chance falls with each cell that it adds. */
#define CHOOSINESS 0.15f

static void weigh(const Quest *quest, Cell cell, uint32_t open, Offset left, float *weights)
{
    float least = INFINITY;
    for (int way = 0; way < WAYS; way++) {
        const float marked = quest->values[cell + grid_step(quest->grid, way)];
        weights[way] =
            way_length(way) +
            (isinf(marked) ? HOPE * octile(left.x - WAY_X[way], left.y - WAY_Y[way]) : marked);
        least = open >> way & 1 ? minf(least, weights[way]) : least;
    }
    for (int way = 0; way < WAYS; way++) {
        weights[way] = square(square(1 / (1 + CHOOSINESS * fabsf(weights[way] - least))));
    }
}

/* The way to the neighbour that the marks make best, and how far the goal is through it. */
static float best_way(const Quest *quest, Cell cell, int *best)
{
    float least = INFINITY;
    for (uint32_t open = grid_moves(quest->grid, cell); open; open &= open - 1) {
        const int way = __builtin_ctz(open);
        const float distance = way_length(way) + quest->values[cell + grid_step(quest->grid, way)];
        *best = distance < least ? way : *best;
        least = minf(least, distance);
    }
    return least;
}

static void mark(Quest *quest, Cell cell)
{
    int way = 0;
    quest->values[cell] = minf(quest->values[cell], best_way(quest, cell, &way));
}

static void go_home(Quest *quest)
{
    for (int i = quest->trail.count - 1; i >= 0; i--) {
        mark(quest, quest->trail.cells[i]);
    }
    for (int i = 0; i < quest->visited_count; i++) {
        mark(quest, quest->visited[i]);
    }
    quest->steps_left -= quest->visited_count;
}

static void follow_marks(Quest *quest)
{
    Trail *trail = &quest->trail;
    trail->cells[0] = quest->start;
    for (trail->count = 1; trail->cells[trail->count - 1] != quest->goal; trail->count++) {
        const Cell cell = trail->cells[trail->count - 1];
        int way = 0;
        best_way(quest, cell, &way);
        trail->cells[trail->count] = cell + grid_step(quest->grid, way);
    }
    trail_measure(trail, quest->grid);
}

static void show_marks(const Quest *quest)
{
    for (Cell cell = 0; quest->insight && cell < (Cell)grid_cells(quest->grid); cell++) {
        const float distance = quest->values[cell] / (quest->best.length + 1);
        quest->insight->marks[cell] = (uint8_t)(255 / (1 + 3 * distance));
    }
}

bool ant_colony_improved(Quest *quest)
{
    for (size_t cell = 0; cell < grid_cells(quest->grid); cell++) {
        quest->values[cell] = INFINITY;
    }
    quest->values[quest->goal] = 0;
    uint32_t idle = 0;
    for (uint32_t iteration = 1;; iteration++) {
        for (uint32_t ant = 0; ant < quest->params->walkers && quest->steps_left > 0; ant++) {
            if (!walk(quest, quest->start, quest->goal, weigh)) {
                return false;
            }
            go_home(quest);
        }
        follow_marks(quest);
        idle = quest_offer(quest, &quest->trail) ? 0 : idle;
        if (!quest_goes_on(quest, iteration, idle++)) {
            break;
        }
    }
    show_marks(quest);
    return true;
}

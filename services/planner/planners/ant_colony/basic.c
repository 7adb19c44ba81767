/* The ant system of Dorigo, Maniezzo and Colorni: pheromone lies on links and evaporates, and every
 * ant lays it on its whole trail, the more the shorter that is. */
#include "services/planner/paths/walk.h"
#include "services/planner/planners/ant_colony/ant_colony.h"

#define KEPT 0.9f
#define FAINTEST 1e-6f

/* It improves so slowly that it is given this many times longer to. */
constexpr int SLOWNESS = 4;

/* Pheromone to the power 1, and visibility to the power 5. Visibility is one over the step's
 * length plus what it adds to the way left, since the distance itself hardly differs among the
 * ways. */
static void weigh(const Quest *quest, Cell cell, uint32_t open, Offset left, float *weights)
{
    (void)open;
    const float here = octile(left.x, left.y);
    for (int way = 0; way < WAYS; way++) {
        const float visibility =
            1 / (1 + way_length(way) + octile(left.x - WAY_X[way], left.y - WAY_Y[way]) - here);
        weights[way] = quest->links[cell * WAYS + way] * square(square(visibility)) * visibility;
    }
}

bool ant_colony_basic(Quest *quest)
{
    const size_t links = grid_cells(quest->grid) * WAYS;
    const Offset offset = grid_offset(quest->grid, quest->start, quest->goal);
    const float share = octile(offset.x, offset.y) / (float)quest->params->walkers;
    for (size_t link = 0; link < links; link++) {
        quest->links[link] = 1;
    }
    uint32_t idle = 0;
    for (uint32_t iteration = 1;; iteration++) {
        for (uint32_t ant = 0; ant < quest->params->walkers && quest->steps_left > 0; ant++) {
            const Trail *trail = &quest->trail;
            if (!walk(quest, quest->start, quest->goal, weigh)) {
                return false;
            }
            idle = quest_offer(quest, trail) ? 0 : idle;
            for (int i = 0; i < trail->count - 1; i++) {
                quest->links[trail->cells[i] * WAYS + trail_way(trail, i, quest->grid)] +=
                    share / trail->length;
            }
        }
        for (size_t link = 0; link < links; link++) {
            quest->links[link] = maxf(KEPT * quest->links[link], FAINTEST);
        }
        if (!quest_goes_on(quest, iteration, idle++ / SLOWNESS)) {
            break;
        }
    }
    walk_mark_links(quest, FAINTEST);
    return true;
}

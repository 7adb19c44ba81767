#include "services/planner/planners/grid_feedback/grid_feedback.h"

#include "services/planner/paths/walk.h"

/* What a group's shortest adds to each of its links, which start at 1. */
#define FEEDBACK 2.0f
/* Every way keeps some chance, however it points. */
#define LEAST_PRIORITY 0.05f
/* A walk is straightened until that leaves more than this share of it. */
#define WORTH_ANOTHER 0.99f

static void weigh(const Quest *quest, Cell cell, uint32_t open, Offset left, float *weights)
{
    (void)open;
    const Vec2 onwards = vec2_unit(vec2((float)left.x, (float)left.y));
    for (int way = 0; way < WAYS; way++) {
        const float cosine =
            vec2_dot(onwards, vec2((float)WAY_X[way], (float)WAY_Y[way])) / way_length(way);
        weights[way] =
            (LEAST_PRIORITY + square(square((1 + cosine) / 2))) * quest->links[cell * WAYS + way];
    }
}

static void strengthen(Quest *quest, const Trail *trail)
{
    for (int i = 0; i < trail->count - 1; i++) {
        const int way = trail_way(trail, i, quest->grid);
        quest->links[trail->cells[i] * WAYS + way] += FEEDBACK;
        quest->links[trail->cells[i + 1] * WAYS + (way ^ 4)] += FEEDBACK;
    }
}

/* Every other walk sets out from the goal, since a trap from one side is seldom one from both. */
static bool walk_group(Quest *quest)
{
    Trail *trail = &quest->trail;
    quest->runner_up.length = INFINITY;
    for (uint32_t i = 0; i < quest->params->walkers && quest->steps_left > 0; i++) {
        if (!walk(quest, i % 2 ? quest->goal : quest->start, i % 2 ? quest->start : quest->goal,
                  weigh)) {
            return false;
        }
        for (float before = INFINITY; trail->length < WORTH_ANOTHER * before;) {
            before = trail->length;
            walk_straighten(quest);
        }
        if (trail->cells[0] != quest->start) {
            trail_reverse(trail);
        }
        if (trail->length < quest->runner_up.length) {
            trail_copy(&quest->runner_up, trail);
        }
    }
    return true;
}

bool grid_feedback(Quest *quest)
{
    for (size_t link = 0; link < grid_cells(quest->grid) * WAYS; link++) {
        quest->links[link] = 1;
    }
    uint32_t idle = 0;
    for (uint32_t group = 1;; group++) {
        if (!walk_group(quest)) {
            return false;
        }
        strengthen(quest, &quest->runner_up);
        idle = quest_offer(quest, &quest->runner_up) ? 0 : idle;
        if (!quest_goes_on(quest, group, idle++)) {
            break;
        }
    }
    walk_mark_links(quest, 1);
    return true;
}

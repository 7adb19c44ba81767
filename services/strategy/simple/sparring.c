#include "services/strategy/simple/simple.h"

#include "libshared/physics/intercept.h"
#include "services/strategy/goal_front.h"

#define SECOND_PRESSER 0.45f
#define WALL_SPACING 0.21f

/* The opponent nearest our goal line that is neither marked nor at the ball; MAX_ROBOTS if none. */
static uint32_t deepest_unmarked(const WorldFrame *world, uint32_t marked, Vec2 ball)
{
    uint32_t deepest = MAX_ROBOTS;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Vec2 place = world->theirs[id].state.position;
        if (world->theirs[id].present && !(marked >> id & 1) &&
            vec2_distance(place, ball) > SECOND_PRESSER &&
            (deepest == MAX_ROBOTS || place.x < world->theirs[deepest].state.position.x)) {
            deepest = id;
        }
    }
    return deepest;
}

void press_decide(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const Vec2 ball = ball_threat(world).point;
    const Vec2 goal = field_goal(&world->field, OUR_END);
    simple_lead(in, intents);
    simple_send(in, intents, ROLE_DEFENDER, SKILL_BLOCK, wall_point(&world->field, ball, 0));
    if (world->game.last_touch.team != world->view.team) {
        simple_send(in, intents, ROLE_MARKER, SKILL_BLOCK,
                    vec2_towards(ball, goal, SECOND_PRESSER));
    }
    for (uint32_t marked = 1U << world->game.their_keeper % MAX_ROBOTS;;) {
        const uint32_t next = deepest_unmarked(world, marked, ball);
        Intent *marker = next < MAX_ROBOTS ? simple_send(in, intents, ROLE_MARKER, SKILL_MARK,
                                                         world->theirs[next].state.position)
                                           : NULL;
        if (!marker) {
            break;
        }
        marker->opponent = next;
        marker->target = ball;
        marked |= 1U << next;
    }
    simple_spread(in, intents);
}

void packed_decide(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const Vec2 ball = ball_threat(world).point;
    int free = 0;
    simple_lead(in, intents);
    for (int id = 0; id < MAX_ROBOTS; id++) {
        free += world->ours[id].present && !intents[id].present;
    }
    /* One is left upfield. The wall is filled from one end, so that its robots keep their order. */
    const int wall = free - (free > 3);
    for (int i = 0; i < wall; i++) {
        const Vec2 point =
            wall_point(&world->field, ball, WALL_SPACING * ((float)i - (float)(wall - 1) / 2));
        simple_send(in, intents, ROLE_DEFENDER, SKILL_BLOCK, point);
    }
    simple_spread(in, intents);
}

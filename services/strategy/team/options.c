#include "services/strategy/team/options.h"

#define FROM_LINES 0.35f
/* Share of an action's worth that is lost for each second of turning, with no pressure. */
#define TURN_COST 0.2f
/* A dart costs nothing to call off. */
#define DART_LOYALTY 1.2f
#define KICK_SPEED 5.0f

static bool is_same(const Action *a, const Action *b)
{
    return a->kind == b->kind &&
           (a->kind == ACTION_SHOOT || vec2_distance(a->target, b->target) < 0.01f) &&
           a->kick.chip == b->kick.chip;
}

bool choice_could_take(const Choice *choice, const Action *action)
{
    return action->score > choice->best.score || is_same(action, &choice->carrier->last);
}

void choice_consider(Choice *choice, Action action)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    if (!choice_could_take(choice, &action)) {
        return;
    }
    const bool darts = situation->firm && action.kind == ACTION_DRIBBLE;
    const float pressure =
        carrier->restarting ? 0 : ramp(situation->their_s - carrier->meet.time_s, 1.0f, 0.2f);
    const float cost = TURN_COST + situation->params->pressure_cost * pressure;
    action.score *= darts ? 1 : maxf(1 - choice_turning_s(choice, action.target) * cost, 0.05f);
    if (is_same(&action, &carrier->last)) {
        const float loyalty = darts ? DART_LOYALTY : carrier->loyalty;
        action.score = action.score * loyalty + 0.02f * (loyalty - 1);
    }
    choice->best = action.score > choice->best.score ? action : choice->best;
}

float choice_turning_s(const Choice *choice, Vec2 target)
{
    const Carrier *carrier = choice->carrier;
    const Vec2 from = carrier->held_s > 0
                          ? choice->situation->world->ours[carrier->id].state.position
                          : carrier->meet.point;
    const float turn = fabsf(vec2_turn(carrier->facing, vec2_sub(target, from)));
    return situation_turning_s(choice->situation, turn, carrier->receiving);
}

float choice_past_mates(const Choice *choice, int receiver, Vec2 target, bool chip)
{
    const Carrier *carrier = choice->carrier;
    const Vec2 from = carrier->meet.point;
    const Vec2 end = chip ? vec2_towards(from, target, 0.2f) : target;
    const float kick_s = carrier->meet.time_s + choice_turning_s(choice, target) + 0.03f;
    float least = INFINITY;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Robot *mate = &choice->situation->world->ours[id];
        if (!mate->present || id == carrier->id || id == receiver) {
            continue;
        }
        const float time_s =
            minf(kick_s + vec2_distance(from, mate->state.position) / KICK_SPEED, 0.7f);
        for (int late = -1; late <= 1; late++) {
            const Vec2 place = vec2_along(mate->state.position, mate->state.velocity,
                                          time_s + 0.06f * (float)late);
            least = minf(least, segment_distance(from, end, place));
        }
    }
    return 0.2f + 0.8f * ramp(least, ROBOT_RADIUS, 0.25f);
}

float long_shot_trust(const Situation *situation, Vec2 from)
{
    const Vec2 goal = field_goal(&situation->world->field, THEIR_END);
    return 1 - situation->params->long_shot_doubt * ramp(vec2_distance(from, goal), 2.5f, 4.5f);
}

bool is_playable(const Field *field, Vec2 point)
{
    return field_contains(field, point, -FROM_LINES) &&
           !is_in_area(field, THEIR_END, point, 0.2f) && !is_in_area(field, OUR_END, point, 0.4f);
}

float room_at(const Crowd *crowd, Vec2 point)
{
    float least = INFINITY;
    for (int i = 0; i < crowd->count; i++) {
        least = minf(least, vec2_distance(crowd->places[i], point));
    }
    return least;
}

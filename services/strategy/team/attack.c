#include "services/strategy/team/options.h"

/* The worth of a shot with no clear lane, and of a clearance. */
#define HOPEFUL_SHOT 0.018f
#define CLEARANCE 0.025f

/* In radians of room: what keeping an aim is worth, and each metre along the goal line from it. */
#define KEPT_AIM 0.015f
#define AIM_CHANGE 0.03f
#define SAME_AIM 0.01f

Action attack_shot(const Situation *situation, Vec2 from, float delay_s, const Action *last)
{
    const Field *field = &situation->world->field;
    const bool aiming =
        last->kind == ACTION_SHOOT || (last->kind == ACTION_DRIBBLE && last->kick.speed > 0);
    const float aimed = last->kind == ACTION_SHOOT ? last->target.y : last->shot.y;
    Goal goal;
    rate_goal(&goal, &(Pass){field, &situation->crowd, from, delay_s, 1});
    int best = 0;
    float most = -INFINITY;
    for (int i = 0; i < GOAL_AIMS; i++) {
        const float change = aiming ? fabsf(goal.aim[i] - aimed) : 0;
        const float merit = goal.room[i] - AIM_CHANGE * change + (change < SAME_AIM ? KEPT_AIM : 0);
        best = merit > most ? i : best;
        most = maxf(most, merit);
    }
    return (Action){ACTION_SHOOT, {field->half_size.x, goal.aim[best]}, .score = goal.chance[best]};
}

bool attack_is_one_touch(const Carrier *carrier, Vec2 target)
{
    return carrier->receiving &&
           vec2_dot(carrier->facing, vec2_direction(carrier->meet.point, target)) >
               ONE_TOUCH_COSINE;
}

Action attack_choose(const Situation *situation, const Carrier *carrier)
{
    const Field *field = &situation->world->field;
    const Vec2 from = carrier->meet.point;
    const Vec2 goal = field_goal(field, THEIR_END);
    Choice choice = {situation, carrier, .best.score = -1};
    const Action *last = &carrier->last;
    const bool darts = last->kind == ACTION_DRIBBLE && situation->firm;
    const Vec2 aim = last->kind == ACTION_SHOOT ? last->target : darts ? last->shot : goal;
    Action shot = attack_shot(situation, from,
                              minf(carrier->meet.time_s, 1) + choice_turning_s(&choice, aim), last);
    /* A turn towards one side of the goal is not thrown away for a slightly better other side. */
    if (last->kind == ACTION_SHOOT &&
        (carrier->restarting || (carrier->held_s > 0.6f && !situation->firm)) &&
        fabsf(shot.target.y - last->target.y) > 0.1f) {
        shot.target = last->target;
    }
    const bool near = vec2_distance(from, goal) < field->half_size.x;
    choice_consider(&choice, (Action){near ? ACTION_SHOOT : ACTION_CLEAR, shot.target,
                                      .score = near ? HOPEFUL_SHOT : CLEARANCE});
    shot.score *=
        long_shot_trust(situation, from) * choice_past_mates(&choice, NOBODY, shot.target, false);
    choice_consider(&choice, shot);
    consider_passes(&choice);
    if (!carrier->restarting && carrier->id != (int)situation->world->game.keeper) {
        consider_carries(&choice);
    }
    return choice.best;
}

/* Keep the ball: carry it to the target, or hide it from the nearest opponent. */
#include "services/planner/skills/handling.h"

#define CARRYING_SPEED 1.3f

MotionRequest dribble_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const Vec2 target = in->intent->target;
    if (!holds_ball(in)) {
        return collect(in, target);
    }
    const bool there = vec2_distance(in->robot->position, target) < 2 * BALL_AT_MOUTH;
    MotionRequest request = turn_with_ball(
        in, there ? in->robot->heading : vec2_angle(vec2_sub(target, in->robot->position)));
    request.position = vec2_along(target, vec2_polar(request.heading, 1), -BALL_AT_MOUTH);
    request.max_speed = CARRYING_SPEED;
    return request;
}

MotionRequest shield_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const Vec2 here = in->robot->position;
    const RobotState *rival = nearest_opponent(in->world, here);
    const Vec2 away = rival ? vec2_towards(here, rival->position, -1) : robot_mouth(in->robot);
    return holds_ball(in) ? turn_with_ball(in, vec2_angle(vec2_sub(away, here)))
                          : collect(in, away);
}

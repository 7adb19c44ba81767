/* Keep the ball: carry it to the target, or hide it from the nearest opponent. */
#include "services/planner/skills/handling.h"

#define CARRYING_SPEED 1.3f

MotionRequest dribble_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const Vec2 target = in->intent->target;
    return holds_ball(in) ? carry_ball(in, target, CARRYING_SPEED) : collect(in, target);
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

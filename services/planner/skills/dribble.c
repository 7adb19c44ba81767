/* Keep the ball: carry it to the target, or hide it from the nearest opponent. */
#include "services/planner/skills/handling.h"

#define CARRYING_SPEED 1.3f

static Vec2 hiding_place(const SkillInput *in)
{
    const Vec2 here = in->robot->position;
    const RobotState *rival = nearest_opponent(in->world, here);
    return rival ? vec2_towards(here, rival->position, -1) : robot_mouth(in->robot);
}

MotionRequest dribble_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const Vec2 target = in->intent->target;
    if (grips_ball(in)) {
        const bool aims = in->intent->kick.speed > 0;
        return move_with_ball(target,
                              aims ? heading_to_kick(in, in->intent->place, intended_kick(in))
                                   : vec2_angle(vec2_sub(hiding_place(in), in->robot->position)));
    }
    return holds_ball(in) ? carry_ball(in, target, CARRYING_SPEED) : collect(in, target);
}

MotionRequest shield_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const Vec2 away = hiding_place(in);
    return holds_ball(in) ? turn_with_ball(in, vec2_angle(vec2_sub(away, in->robot->position)))
                          : collect(in, away);
}

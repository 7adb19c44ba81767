/* Stand on the target, facing the ball. */
#include "services/planner/skills/skill.h"

MotionRequest go_to_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const bool defending = in->intent->role == ROLE_DEFENDER;
    return (MotionRequest){.position = in->intent->target,
                           .heading = skill_face_ball(in, in->robot->position),
                           .touch_ball = defending,
                           .touch_robots = in->intent->motion.touch_robots};
}

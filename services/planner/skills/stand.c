/* Brake, and stay there. The rules may still move the robot out of the way. */
#include "services/planner/skills/skill.h"

MotionRequest stand_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const RobotState *robot = in->robot;
    const float braking_s = vec2_length(robot->velocity) / in->params->max_acceleration;
    const float unwinding_s = fabsf(robot->spin) / in->params->max_spin_acceleration;
    return (MotionRequest){.position = vec2_along(robot->position, robot->velocity, braking_s / 2),
                           .heading = robot->heading + robot->spin * unwinding_s / 2,
                           .touch_ball = true,
                           .touch_robots = true};
}

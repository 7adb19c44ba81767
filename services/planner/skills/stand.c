/* Brake, and stay there. The rules may still move the robot out of the way. */
#include "services/planner/skills/handling.h"

MotionRequest stand_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    const RobotState *robot = in->robot;
    const float unwinding_s = fabsf(robot->spin) / in->params->max_spin_acceleration;
    return (MotionRequest){.position = stopping_point(in),
                           .heading = robot->heading + robot->spin * unwinding_s / 2,
                           .touch_ball = true,
                           .touch_robots = true};
}

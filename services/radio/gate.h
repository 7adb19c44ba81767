/* The last word on every command. It trusts no other process to be alive or right. */
#pragma once

#include "services/radio/radio.h"

/* GATE_OPEN, or why this robot must not move. */
Gate gate_permission(const RadioInput *in, uint32_t id, Nanos now);

/* A plan that is not fresh is still followed for a while, but with the kicker disarmed. */
bool gate_plan_is_fresh(const PlanFrame *plan, Nanos now);

/* Whether a robot that went on like this could no longer stop short of a defense area or a robot.
 */
bool gate_is_in_the_way(const RadioInput *in, uint32_t id, const RobotState *robot, Nanos effect);

/* The robot's velocity, cut to the speed limits and to what it can lose before a wall. */
Vec2 gate_limit_velocity(const RadioInput *in, uint32_t id, const RobotState *robot, Nanos now);

#include "libshared/physics/robot.h"

/* A limit is kept above the least that the planner can work with. */
static float lowered(float limit, const float *by_id, uint32_t count, uint32_t id, float least)
{
    return id < count && by_id[id] > 0 ? minf(limit, maxf(by_id[id], least)) : limit;
}

RobotParams robot_params(const Params *params, uint32_t id)
{
    const ByIdParams *own = &params->by_id;
    RobotParams robot = params->robot;
    robot.drive = id < own->drive_count ? own->drive[id] : robot.drive;
    robot.max_speed = lowered(robot.max_speed, own->max_speed, own->max_speed_count, id, 0.1f);
    robot.max_acceleration = lowered(robot.max_acceleration, own->max_acceleration,
                                     own->max_acceleration_count, id, 0.5f);
    robot.max_spin = lowered(robot.max_spin, own->max_spin, own->max_spin_count, id, 0.5f);
    robot.max_kick_speed =
        lowered(robot.max_kick_speed, own->max_kick_speed, own->max_kick_speed_count, id, 0.5f);
    return robot;
}

RobotState robot_after(RobotState robot, float time_s)
{
    robot.position = vec2_along(robot.position, robot.velocity, time_s);
    robot.heading = angle_wrap(robot.heading + robot.spin * time_s);
    return robot;
}

RobotState robot_pushed(RobotState robot, Vec2 change, float spin_change, float step_s)
{
    const float grip = vec2_dot(change, robot.velocity) < 0 ? GRIP_BRAKING : GRIP_SPEEDING_UP;
    robot.velocity = vec2_add(robot.velocity, vec2_limit(change, grip * step_s));
    robot.spin += clampf(spin_change, -GRIP_TURNING * step_s, GRIP_TURNING * step_s);
    return robot_after(robot, step_s);
}

RobotState robot_driven(RobotState robot, Vec2 command, float spin, float step_s)
{
    return robot_pushed(robot, vec2_sub(vec2_rotate(command, robot.heading), robot.velocity),
                        spin - robot.spin, step_s);
}

Vec2 robot_local(const RobotState *robot, Vec2 point)
{
    return vec2_rotate(vec2_sub(point, robot->position), -robot->heading);
}

Vec2 robot_mouth(const RobotState *robot)
{
    return vec2_add(robot->position, vec2_polar(robot->heading, BALL_AT_MOUTH));
}

Vec2 robot_mouth_velocity(const RobotState *robot)
{
    return vec2_along(robot->velocity, vec2_polar(robot->heading + PI / 2, BALL_AT_MOUTH),
                      robot->spin);
}

RobotState robot_nose(const RobotState *robot, float radius)
{
    const Vec2 arm = vec2_polar(robot->heading, radius - ROBOT_RADIUS);
    return (RobotState){vec2_add(robot->position, arm),
                        vec2_along(robot->velocity, vec2_left(arm), robot->spin), robot->heading,
                        robot->spin};
}

bool robot_holds(const RobotState *robot, Vec2 ball, float slack)
{
    if (vec2_distance(robot->position, ball) > BALL_AT_MOUTH + MOUTH_HALF_WIDTH + slack) {
        return false;
    }
    const Vec2 local = robot_local(robot, ball);
    return local.x > 0 && local.x < BALL_AT_MOUTH + slack && fabsf(local.y) < MOUTH_HALF_WIDTH;
}

#include "libshared/physics/robot.h"

/* What the wheels can do, as measured in the league's simulator. Plans stay well inside this. */
#define GRIP_SPEEDING_UP 6.0f
#define GRIP_BRAKING 8.0f
#define GRIP_TURNING 60.0f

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

bool robot_holds(const RobotState *robot, Vec2 ball, float slack)
{
    if (vec2_distance(robot->position, ball) > BALL_AT_MOUTH + MOUTH_HALF_WIDTH + slack) {
        return false;
    }
    const Vec2 local = robot_local(robot, ball);
    return local.x > 0 && local.x < BALL_AT_MOUTH + slack && fabsf(local.y) < MOUTH_HALF_WIDTH;
}

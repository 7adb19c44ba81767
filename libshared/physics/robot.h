/* A robot's body, and how it answers commands. */
#pragma once

#include "libshared/physics/ball.h"
#include "libshared/physics/move.h"

#define ROBOT_RADIUS 0.09f
#define ROBOT_HEIGHT 0.15f
/* From the centre to the flat front, and to the centre of a ball that touches it. */
#define ROBOT_FRONT 0.075f
#define BALL_AT_MOUTH (ROBOT_FRONT + BALL_RADIUS)
#define MOUTH_HALF_WIDTH 0.035f

/* What the wheels can do, as measured in the league's simulator. Plans stay well inside this. */
#define GRIP_SPEEDING_UP 6.0f
#define GRIP_BRAKING 8.0f
#define GRIP_TURNING 60.0f

static inline Limits robot_limits(const RobotParams *robot)
{
    /* The wheels keep a tenth of their speed for turning and for corrections. */
    return (Limits){minf(robot->max_speed, 0.9f * robot->max_wheel_speed), robot->max_acceleration};
}

/* The speed that a robot's kick gives, over the speed that it is told. */
static inline float robot_kick_gain(const RadioParams *radio, uint32_t id)
{
    return id < radio->kick_gains_count ? radio->kick_gains[id] : 1;
}

/* The speed to tell a robot, for its kick to come out as wanted. */
static inline float robot_kick_told(const RadioParams *radio, uint32_t id, Kicker kicker)
{
    return kicker.speed / (kicker.chip && id < radio->chip_gains_count
                               ? radio->chip_gains[id]
                               : robot_kick_gain(radio, id));
}

/* The team's robot parameters, lowered to this robot's own limits. */
RobotParams robot_params(const Params *params, uint32_t id);

/* To 0.06 mm, 0.5 mm/s, 0.25 mrad and 4 mrad/s: all far below what a camera can tell. */
#define POSITION_GRID 0x1p-14f
#define VELOCITY_GRID 0x1p-11f
#define HEADING_GRID 0x1p-12f
#define SPIN_GRID 0x1p-8f

static inline RobotState robot_snapped(RobotState robot)
{
    return (RobotState){vec2_snap(robot.position, POSITION_GRID),
                        vec2_snap(robot.velocity, VELOCITY_GRID), snap(robot.heading, HEADING_GRID),
                        snap(robot.spin, SPIN_GRID)};
}

/* The robot this much later, at its present velocity. */
RobotState robot_after(RobotState robot, float time_s);

/* The robot one short step later, its velocities changed by as much of this as its grip allows. */
RobotState robot_pushed(RobotState robot, Vec2 change, float spin_change, float step_s);

/* The robot after obeying a command (forward and left, and spin) for one short step. */
RobotState robot_driven(RobotState robot, Vec2 command, float spin, float step_s);

/* A point in the robot's own frame: forward and left of its centre. */
Vec2 robot_local(const RobotState *robot, Vec2 point);

/* Where the centre of a dribbled ball is. */
Vec2 robot_mouth(const RobotState *robot);

/* How fast that point moves. */
Vec2 robot_mouth_velocity(const RobotState *robot);

/* The league-sized robot whose mouth lies and moves as that of a robot of this radius does. */
RobotState robot_nose(const RobotState *robot, float radius);

/* The slack for a ball that is known, or likely, to be held: what the cameras may be off by. */
#define HELD_BALL_SLACK 0.04f

/* Whether a ball is at the dribbler, give or take `slack`. */
bool robot_holds(const RobotState *robot, Vec2 ball, float slack);

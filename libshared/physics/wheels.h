/* Wheels: from a robot's own velocity to the speeds of its rims. */
#pragma once

#include "schemas/frames.h"

constexpr int MAX_WHEELS = 4;

/* Forward and left, and counter-clockwise. */
typedef struct {
    Vec2 velocity;
    float spin;
} Twist;

typedef struct {
    uint32_t count;
    /* The way that each rolls when the robot turns left. */
    Vec2 rolls[MAX_WHEELS];
    float max_speed, arm;
} Wheels;

Wheels wheels_of(const RobotParams *robot);

static inline float wheel_speed(const Wheels *wheels, uint32_t wheel, Twist twist)
{
    return vec2_dot(wheels->rolls[wheel], twist.velocity) + wheels->arm * twist.spin;
}

/* Slowed as a whole until no wheel is too fast, so that the robot keeps its way. */
Twist wheels_saturate(const Wheels *wheels, Twist twist);

/* The spin that the wheels have left at this speed, whichever way the robot faces. */
float wheels_spare_spin(const RobotParams *robot, float speed);

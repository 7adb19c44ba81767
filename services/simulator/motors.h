/* A robot's inner loop: a motor and a PI controller of speed for each wheel. */
#pragma once

#include "libshared/physics/wheels.h"

/* Zero is at rest. */
typedef struct {
    float integrals[MAX_WHEELS];
} Motors;

/* The robot one short step later. */
RobotState motors_drive(Motors *motors, const Wheels *wheels, RobotState robot, Twist command,
                        float lag_s, float step_s);

/* Driving a robot that has two wheels, and so can only go where it faces. */
#pragma once

#include "services/planner/search/hunt.h"

#define LEAST_SPIN 0.5f

typedef struct {
    const Course *course;
    const Kernels *kernels;
    const RobotState *start;
    const MotionRequest *request;
    const RobotParams *robot;
    /* To be driven in place of the guide, or NULL. */
    const Pace *pace;
    /* If every way touches something at once, it brakes. Otherwise it drives on, to get free. */
    bool wary;
} Steering;

/* Takes any planner's route as a guide, and replaces it with an arc that the wheels can drive and a
 * straight stop. Returns the heading that goes with it. On the target it turns on the spot. */
Trajectory differential_drive(Route *route, const Steering *steering);

/* The robot's limits of spin, lowered to the request's. */
Limits turning_limits(const MotionRequest *request, const RobotParams *robot);

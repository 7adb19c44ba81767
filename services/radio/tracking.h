/* Follows a plan: its own velocity as feed-forward, and feedback on the error. */
#pragma once

#include "schemas/frames.h"

/* What the feedback has learned about one robot. Zero is a fresh start. */
typedef struct {
    Vec2 velocity;
    float spin;
} Trim;

/* The estimate, with the velocity and spin to command, and the heading to command them at. */
RobotState tracking_step(Trim *trim, const RobotPlan *plan, float plan_s,
                         const RobotState *estimate, const Params *params, Drive drive,
                         float step_s);

#pragma once

#include "schemas/frames.h"

/* The estimate, with the velocity and spin that keep it on its plan: the plan's own, plus a pull
 * towards where it should be. Its heading is the one to turn that velocity into wheels' terms by.
 */
RobotState tracking_step(const RobotPlan *plan, float plan_s, const RobotState *estimate,
                         const Params *params);

/* Bends a motion request to the rules and the field, and sets the course for the path search. */
#pragma once

#include "services/planner/search/course.h"

/* Fills the course, but for its start. Disarms the request's kicker where it may not be used.
 * Returns why the target was moved, if it was. */
Correction rules_apply(const WorldFrame *world, uint32_t id, const Params *params,
                       MotionRequest *request, Course *course);

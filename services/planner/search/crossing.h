/* Trajectories that reach their target at a set time or velocity. */
#pragma once

#include "services/planner/search/course.h"

/* What is remembered between calls. Zero is a fresh start. */
typedef struct {
    Vec2 target;
    /* Until the last plan crosses its target; negative once it has. */
    float left_s;
} Crossing;

/* The trajectory that meets the course's time and velocity, ignoring obstacles. False if none is
 * found, or if coming to rest on the target as soon as can be is all that is asked. */
bool crossing_plan(Crossing *crossing, const Course *course, float elapsed_s, Trajectory *out);

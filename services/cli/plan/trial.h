/* Drives a perfect robot through one scene. */
#pragma once

#include "services/planner/search/search.h"

#define TRIAL_STEP_S 0.01f

/* Two minutes. A robot that has not arrived by then is reported as such. */
enum {
    MAX_TRIAL_STEPS = 12000
};

typedef struct {
    /* A position for every step from time zero. */
    Vec2 points[MAX_TRIAL_STEPS + 1];
    int point_count;
    /* What each call of the search took. */
    float cpu_us[MAX_TRIAL_STEPS];
    int call_count;
    bool arrived, collided;
} Trial;

/* Follows the first plan, or in closed loop plans again at every step. */
void trial_run(Trial *trial, const Course *scene, const Kernels *kernels, bool closed_loop);

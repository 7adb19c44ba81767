/* Drives a perfect robot through one scene, or on one journey across a map. */
#pragma once

#include "services/cli/plan/atlas.h"
#include "services/planner/planners/pilot.h"

#define TRIAL_STEP_S 0.01f

/* Two minutes. A robot that has not got through a scene by then is reported as such. */
constexpr int MAX_TRIAL_STEPS = 12000;

typedef struct {
    const Params *params;
    const Kernels *kernels;
    /* Search again on the way. Without it, only steering and the local layer run at every step. */
    bool closed_loop;
    uint64_t seed;
} Conditions;

typedef struct {
    /* A position for every step from time zero; on a long journey, for every `stride` of them. */
    Vec2 points[MAX_TRIAL_STEPS + 1];
    int point_count, stride;
    int steps;
    float length;
    /* What each call of the planner took. */
    float cpu_us[MAX_TRIAL_STEPS];
    int call_count;
    bool arrived, collided, unreachable;
    /* On a map: a shortest path's length on the grid, and that of the one found there. Or 0. */
    float optimal, grid_length;
    /* Of the first search, whose marks are for this grid. */
    Insight insight;
    Grid grid;
    /* How often the local layer took over. */
    uint32_t takeovers;
} Trial;

/* Each keeps trial->insight.marks, which has room for a map's cells or is NULL. */
void trial_run(Trial *trial, const Course *scene, const Conditions *conditions);
void trial_travel(Trial *trial, const Atlas *atlas, const Journey *journey,
                  const Conditions *conditions);

/* When it came to rest on the target. */
double trial_arrival_s(const Trial *trial);

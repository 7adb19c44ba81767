/* The three scenes of Guo, Lü and Yang's table, and the control points that they found. */
#pragma once

#include "services/planner/planners/bezier_ga/bezier_ga.h"

constexpr int BEZIER_SCENES = 3;
constexpr int BEZIER_SEEDS = 100;

typedef struct {
    /* The least gap from contact is negative for a collision. */
    double length, time_s, gap;
} CurveScore;

typedef struct {
    CurveScore paper, median;
    int collisions;
} BezierTrial;

BezierTrial bezier_trial(int scene, Merit merit, uint64_t first_seed);

/* The one interface to every planner: from a course to a route. To add one: a value of Method in
 * schemas/params.def, a folder here, and a row in pilot.c. */
#pragma once

#include "services/planner/paths/quest.h"
#include "services/planner/planners/bezier_ga/curve.h"
#include "services/planner/planners/rolling_window/rolling_window.h"
#include "services/planner/planners/trajectory/search.h"

constexpr int FIELD_CELLS = 4096;
constexpr int GUIDE_POINTS = 32;

/* The whole path that a robot is following. */
typedef struct {
    Vec2 points[GUIDE_POINTS];
    int count;
    Headway headway;
    /* Since the last search. */
    float age_s;
} Guide;

/* What one robot's planner remembers. Zero is a fresh start. */
typedef struct {
    Method method;
    Search search;
    Guide guide;
    Window window;
    Random random;
} Pilot;

/* Scratch that all the robots share. */
typedef struct {
    Terrain terrain;
    Stretch stretch;
    Course seen;
    Grid grid;
    uint8_t blocked[FIELD_CELLS];
    uint32_t words[FIELD_CELLS * QUEST_WORDS_PER_CELL];
    Vec2 points[FIELD_CELLS + 2];
    /* Whole paths that may still be searched for. A robot that finds none left waits its turn. */
    int searches_left;
    /* If not NULL, the next search fills it in, and then it is set to NULL. */
    Insight *insight;
} Workshop;

/* One call's problem, and what it may work with. */
typedef struct {
    const Course *course;
    const Kernels *kernels;
    const PlannerParams *params;
    Workshop *workshop;
    /* Since the last call's start. */
    float elapsed_s;
    /* Search no more once there is a path. The local layer still runs. */
    bool keeps_path;
} Leg;

/* The work is bounded by count. */
Route pilot_route(Pilot *pilot, const Leg *leg);

/* The grid search that the parameters choose, or NULL for a planner that has no grid. */
GridSearch *pilot_grid_search(const PlannerParams *params);

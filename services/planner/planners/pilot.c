#include "services/planner/planners/pilot.h"

#include "services/planner/planners/a_star/a_star.h"
#include "services/planner/planners/ant_colony/ant_colony.h"
#include "services/planner/planners/bezier_ga/bezier_ga.h"
#include "services/planner/planners/grid_feedback/grid_feedback.h"
#include "services/planner/planners/guide.h"
#include "services/planner/planners/potential_field/potential_field.h"

/* On a field, for all the walks of one search. */
constexpr int MOST_STEPS = 3000;
/* A robot or its target may stand this many cells into what is blocked. */
constexpr int FREE_CELL_REACH = 3;

static bool search_grid(Pilot *pilot, const Leg *leg, Path *path)
{
    Workshop *workshop = leg->workshop;
    const Course *course = leg->course;
    workshop->grid.blocked = workshop->blocked;
    terrain_draw(&workshop->terrain, &workshop->grid, leg->params->cell, FIELD_CELLS);
    Quest quest = quest_begin(&workshop->grid, workshop->words);
    quest.start = grid_free_near(quest.grid, course->start.position, FREE_CELL_REACH);
    quest.goal = grid_free_near(quest.grid, course->target, FREE_CELL_REACH);
    quest.params = leg->params;
    quest.random = &pilot->random;
    quest.steps_left = MOST_STEPS;
    quest.insight = workshop->insight;
    if (quest.start == NO_CELL || quest.goal == NO_CELL ||
        !pilot_grid_search(leg->params)(&quest)) {
        return false;
    }
    quest_path(&quest, course->start.position, course->target, path);
    path_smooth(path, &workshop->terrain);
    return true;
}

static bool search_curves(Pilot *pilot, const Leg *leg, Path *path)
{
    Stretch *stretch = &leg->workshop->stretch;
    if (vec2_distance(leg->course->start.position, leg->course->target) < TUBE) {
        return false;
    }
    stretch_of(stretch, &leg->workshop->terrain, leg->course);
    const Genes genes =
        bezier_evolve(stretch, leg->params->fitness, &pilot->random, leg->workshop->insight);
    bezier_path(&genes, stretch, path);
    path->points[path->count - 1] = leg->course->target;
    return true;
}

static Route route_by_window(Pilot *pilot, const Leg *leg)
{
    const Course *course = leg->course;
    const Trajectory direct = trajectory_to(course->start, course->target, course->limits);
    return rolling_window(&pilot->window,
                          &(Outlook){course, leg->kernels, leg->params->window, leg->elapsed_s,
                                     &direct, course->target, &leg->workshop->seen});
}

static Route route_by_field(Pilot *pilot, const Leg *leg)
{
    (void)pilot;
    return potential_field(leg->course, leg->kernels);
}

/* A planner either searches for a whole path, or steers. */
static const struct {
    PathSearch *search;
    GridSearch *grid_search;
    Route (*steer)(Pilot *pilot, const Leg *leg);
} METHODS[] = {
    [METHOD_A_STAR] = {search_grid, a_star},
    [METHOD_ANT_COLONY] = {search_grid, ant_colony_improved},
    [METHOD_GRID_FEEDBACK] = {search_grid, grid_feedback},
    [METHOD_BEZIER_GA] = {search_curves},
    [METHOD_ROLLING_WINDOW] = {.steer = route_by_window},
    [METHOD_POTENTIAL_FIELD] = {.steer = route_by_field},
};

GridSearch *pilot_grid_search(const PlannerParams *params)
{
    return params->method == METHOD_ANT_COLONY && params->colony == COLONY_BASIC
               ? ant_colony_basic
               : METHODS[params->method].grid_search;
}

Route pilot_route(Pilot *pilot, const Leg *leg)
{
    const Method method = leg->params->method;
    if (pilot->method != method) {
        *pilot = (Pilot){method, .random = pilot->random};
    }
    if (method == METHOD_TRAJECTORY) {
        return search_route(&pilot->search, leg->course, leg->kernels, leg->elapsed_s);
    }
    /* None of the others can meet an arrival time, which the keeper and the receivers need. */
    Route timed;
    if (route_timed(&pilot->search.crossing, leg->course, leg->kernels, leg->elapsed_s, &timed)) {
        return timed;
    }
    return METHODS[method].search ? guide_route(pilot, leg, METHODS[method].search)
                                  : METHODS[method].steer(pilot, leg);
}

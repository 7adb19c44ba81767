#include "services/planner/planners/guide.h"

#include <string.h>

/* A path is searched for again this soon if something is in its way, and this late if not. */
#define BLOCKED_AGE_S 0.1f
#define OLD_AGE_S 0.5f
/* A clear path is given up only for one that is this much shorter, or the robot would dither. */
#define WORTH_CHANGING 0.92f
/* Its last line may bend to a target that has moved this far. */
#define TARGET_DRIFT 0.2f

static Path path_of(Guide *guide)
{
    return (Path){guide->points, guide->count};
}

/* A longer path than fits is cut short, and searched for again on the way. */
static void adopt(Guide *guide, Path path)
{
    guide->count = path.count < GUIDE_POINTS ? path.count : GUIDE_POINTS;
    memcpy(guide->points, path.points, (size_t)guide->count * sizeof(Vec2));
    guide->headway = (Headway){0};
}

static bool is_rest_clear(const Guide *guide, const Terrain *terrain, Vec2 here)
{
    for (int i = guide->headway.line + 1; i < guide->count; here = guide->points[i++]) {
        if (!terrain_is_clear(terrain, here, guide->points[i])) {
            return false;
        }
    }
    return guide->count > 0;
}

static void renew(Pilot *pilot, const Leg *leg, PathSearch *search)
{
    Guide *guide = &pilot->guide;
    Workshop *workshop = leg->workshop;
    const Course *course = leg->course;
    const Vec2 here = course->start.position;
    terrain_of(&workshop->terrain, course);
    if (terrain_is_clear(&workshop->terrain, here, course->target)) {
        adopt(guide, (Path){(Vec2[]){here, course->target}, 2});
        guide->age_s = OLD_AGE_S;
        return;
    }
    if (guide->count > 0 &&
        vec2_distance(guide->points[guide->count - 1], course->target) < TARGET_DRIFT) {
        guide->points[guide->count - 1] = course->target;
    } else if (guide->count < GUIDE_POINTS) {
        guide->count = 0;
    }
    if ((guide->count > 0 && guide->age_s < BLOCKED_AGE_S) || workshop->searches_left <= 0) {
        return;
    }
    const bool clear = is_rest_clear(guide, &workshop->terrain, here);
    if (clear && guide->age_s < OLD_AGE_S) {
        return;
    }
    Path path = {workshop->points};
    const bool found = search(pilot, leg, &path);
    workshop->searches_left--;
    workshop->insight = NULL;
    guide->age_s = 0;
    if (!found) {
        /* The grid is coarse and things move, so the robot goes as far as it safely can. */
        adopt(guide, (Path){(Vec2[]){here, course->target}, 2});
    } else if (!clear || path_length(path) < WORTH_CHANGING * (path_length(path_of(guide)) -
                                                               guide->headway.reached)) {
        adopt(guide, path);
    }
}

Route guide_route(Pilot *pilot, const Leg *leg, PathSearch *search)
{
    Guide *guide = &pilot->guide;
    const Course *course = leg->course;
    guide->age_s += leg->elapsed_s;
    if (!leg->keeps_path || guide->count == 0) {
        renew(pilot, leg, search);
    }
    const Trajectory along =
        guide->count > 0
            ? path_follow(path_of(guide), &guide->headway, course->start, course->limits, TUBE)
            : trajectory_to(course->start, course->target, course->limits);
    if (!leg->params->local_layer) {
        return route_checked(course, leg->kernels, &along,
                             leg->kernels->assess(course, &along, INFINITY));
    }
    const float rim = guide->headway.reached + AVOIDANCE_SHARE * leg->params->window;
    const Vec2 goal =
        guide->count > 0 ? path_point(path_of(guide), &guide->headway, rim) : course->target;
    return rolling_window(&pilot->window,
                          &(Outlook){course, leg->kernels, leg->params->window, leg->elapsed_s,
                                     &along, goal, &leg->workshop->seen});
}

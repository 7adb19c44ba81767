#include "services/cli/plan/trial.h"

#include "libshared/base/clock.h"

#define ARRIVED_WITHIN 0.001f
#define GRAZE 0.0005f

static void move_discs(Discs *discs, const Discs *start, float time_s)
{
    for (int i = 0; i < start->count; i++) {
        discs->x[i] = start->x[i] + start->vx[i] * time_s;
        discs->y[i] = start->y[i] + start->vy[i] * time_s;
    }
}

static bool is_in_contact(const Course *course, Vec2 position)
{
    float gap = -box_distance(course->walls, position) - course->robot_radius;
    for (int i = 0; i < course->box_count; i++) {
        gap = minf(gap, box_distance(course->boxes[i], position) - course->robot_radius);
    }
    for (int i = 0; i < course->discs.count; i++) {
        const Vec2 centre = {course->discs.x[i], course->discs.y[i]};
        gap = minf(gap, vec2_distance(position, centre) - course->discs.radius[i]);
    }
    return gap < -GRAZE;
}

static Trajectory timed_search(Trial *trial, Search *search, const Course *course,
                               const Kernels *kernels)
{
    const Nanos before = clock_now();
    const Route route = search_route(search, course, kernels, TRIAL_STEP_S);
    trial->cpu_us[trial->call_count++] = (float)(clock_now() - before) / 1000;
    return route.trajectory;
}

void trial_run(Trial *trial, const Course *scene, const Kernels *kernels, bool closed_loop)
{
    static Course course;
    course = *scene;
    Search search = {0};
    Trajectory path = {0};
    float path_s = 0;
    trial->point_count = trial->call_count = 0;
    trial->arrived = trial->collided = false;
    for (int step = 0, rested = 0; step <= MAX_TRIAL_STEPS && rested < 2; step++) {
        const Vec2 position = course.start.position;
        trial->points[trial->point_count++] = position;
        move_discs(&course.discs, &scene->discs, (float)step * TRIAL_STEP_S);
        trial->collided |= is_in_contact(&course, position);
        trial->arrived = vec2_distance(position, course.target) < ARRIVED_WITHIN &&
                         vec2_length(course.start.velocity) < 0.01f;
        rested += trial->arrived || (!closed_loop && path_s > trajectory_duration(&path));
        if (step == 0 || (closed_loop && !rested && step < MAX_TRIAL_STEPS)) {
            path = timed_search(trial, &search, &course, kernels);
            path_s = 0;
        }
        path_s = closed_loop ? path_s + TRIAL_STEP_S : (float)(step + 1) * TRIAL_STEP_S;
        course.start = trajectory_at(&path, path_s);
    }
}

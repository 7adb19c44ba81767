#include "services/cli/plan/ride.h"

#include <string.h>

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

void trial_run(Trial *trial, const Course *scene, const Conditions *conditions)
{
    const Params *params = conditions->params;
    const bool once = !conditions->closed_loop && params->planner.method == METHOD_TRAJECTORY &&
                      params->robot.drive != DRIVE_DIFFERENTIAL;
    if (trial->insight.marks) {
        memset(trial->insight.marks, 0, FIELD_CELLS);
    }
    Ride *ride = ride_begin(trial, scene, conditions);
    Course *course = &ride->course;
    Route route = {0};
    for (int step = 0, rested = 0; step <= MAX_TRIAL_STEPS && rested < 2 && !ride_is_stuck(ride);
         step++) {
        const float time_s = (float)step * TRIAL_STEP_S;
        move_discs(&course->discs, &scene->discs, time_s);
        ride_note(ride);
        trial->collided |= is_in_contact(course, course->start.position);
        rested += trial->arrived || (once && time_s > trajectory_duration(&route.trajectory));
        if (once) {
            route = step == 0 ? ride_plan(ride, false) : route;
            course->start = trajectory_at(&route.trajectory, time_s + TRIAL_STEP_S);
        } else if (!rested || step == 0) {
            ride_drive(ride, ride_plan(ride, !conditions->closed_loop));
        }
    }
}

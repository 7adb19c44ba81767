#include "services/cli/plan/ride.h"

#include "libshared/base/clock.h"
#include "services/planner/differential.h"

#include <string.h>

#define ARRIVED_WITHIN 0.001f
/* A robot that cannot move sideways stops when it is this near. */
#define PARKED_WITHIN 0.035f

constexpr int STUCK_STEPS = 3000;

static bool is_differential(const Ride *ride)
{
    return ride->conditions->params->robot.drive == DRIVE_DIFFERENTIAL;
}

Ride *ride_begin(Trial *trial, const Course *course, const Conditions *conditions)
{
    static Ride ride;
    const Vec2 velocity = course->start.velocity;
    ride.trial = trial;
    ride.conditions = conditions;
    ride.course = *course;
    ride.pilot = (Pilot){.random = {conditions->seed}};
    ride.workshop.insight = trial->insight.marks ? &trial->insight : NULL;
    ride.workshop.grid = (Grid){0};
    ride.heading = vec2_angle(
        vec2_length(velocity) > 0 ? velocity : vec2_sub(course->target, course->start.position));
    ride.spin = 0;
    ride.nearest = INFINITY;
    ride.nearest_step = 0;
    trial->point_count = trial->call_count = trial->steps = trial->insight.iterations = 0;
    trial->stride = 1;
    trial->length = trial->optimal = trial->grid_length = 0;
    trial->arrived = trial->collided = trial->unreachable = false;
    trial->takeovers = 0;
    trial->grid = (Grid){0};
    return &ride;
}

static void add_point(Trial *trial, Vec2 point)
{
    if (trial->point_count > MAX_TRIAL_STEPS) {
        trial->point_count = MAX_TRIAL_STEPS / 2 + 1;
        trial->stride *= 2;
        for (size_t i = 1; i < (size_t)trial->point_count; i++) {
            trial->points[i] = trial->points[2 * i];
        }
    }
    if (trial->steps++ % trial->stride == 0) {
        trial->points[trial->point_count++] = point;
    }
}

void ride_note(Ride *ride)
{
    Trial *trial = ride->trial;
    const Motion here = ride->course.start;
    const float left = vec2_distance(here.position, ride->course.target);
    add_point(trial, here.position);
    trial->length += TRIAL_STEP_S * vec2_length(here.velocity);
    trial->arrived = left < (is_differential(ride) ? PARKED_WITHIN : ARRIVED_WITHIN) &&
                     vec2_length(here.velocity) < 0.01f;
    trial->takeovers = ride->pilot.window.takeovers;
    if (left < ride->nearest - 0.01f) {
        ride->nearest = left;
        ride->nearest_step = trial->steps;
    }
}

bool ride_is_stuck(const Ride *ride)
{
    return ride->trial->steps - ride->nearest_step > STUCK_STEPS;
}

Route ride_plan(Ride *ride, bool keeps_path)
{
    Trial *trial = ride->trial;
    const Conditions *conditions = ride->conditions;
    ride->workshop.searches_left = 1;
    const Nanos before = clock_now();
    const Route route = pilot_route(
        &ride->pilot, &(Leg){&ride->course, conditions->kernels, &conditions->params->planner,
                             &ride->workshop, TRIAL_STEP_S, keeps_path});
    if (trial->call_count < MAX_TRIAL_STEPS) {
        trial->cpu_us[trial->call_count++] = (float)(clock_now() - before) / 1000;
    }
    trial->grid = trial->grid.width ? trial->grid : ride->workshop.grid;
    return route;
}

void ride_drive(Ride *ride, Route route)
{
    Course *course = &ride->course;
    if (is_differential(ride)) {
        const RobotState state = {.position = course->start.position,
                                  .velocity = course->start.velocity,
                                  .heading = ride->heading,
                                  .spin = ride->spin};
        const MotionRequest request = {.position = course->target, .heading = ride->heading};
        const Trajectory turn =
            differential_drive(&route, &(Steering){course, ride->conditions->kernels, &state,
                                                   &request, &ride->conditions->params->robot});
        ride->heading = trajectory_at(&turn, TRIAL_STEP_S).position.x;
        ride->spin = trajectory_at(&turn, TRIAL_STEP_S).velocity.x;
    }
    course->start = trajectory_at(&route.trajectory, TRIAL_STEP_S);
}

double trial_arrival_s(const Trial *trial)
{
    return (double)TRIAL_STEP_S * (trial->steps - 2);
}

#include "services/planner/search/crossing.h"

/* Plans aim for this share of the acceleration, so that the next call can finish what one began. */
#define RESERVE 0.85f
#define SAME_TARGET 0.05f
#define ALMOST_THERE_S 0.02f
#define LONGEST_OVERSHOOT 1.6f
#define SLOWER 1.05f

constexpr int SETTLINGS = 16;
constexpr int DURATIONS = 80;
constexpr int OVERSHOOT_BISECTIONS = 7;

/* Changes to a cruise velocity, cruises, and changes to the course's velocity, in just this time.
 * The two changes' times and the cruise velocity are found from each other by turns. */
static bool plan_timed(const Course *course, float total_s, Trajectory *out)
{
    const Vec2 from = course->start.velocity;
    const Vec2 to = vec2_limit(course->velocity, course->limits.speed);
    const Vec2 offset = vec2_sub(course->target, course->start.position);
    const float most = course->limits.acceleration;
    float first_s = 0;
    float last_s = 0;
    Vec2 cruise = vec2_scale(offset, 1 / total_s);
    for (int i = 0; i < SETTLINGS; i++) {
        first_s = vec2_distance(cruise, from) / (RESERVE * most) + 1e-4f;
        last_s = vec2_distance(cruise, to) / (RESERVE * most) + 1e-4f;
        const float share = minf(total_s / (first_s + last_s), 1);
        first_s *= share;
        last_s *= share;
        cruise = vec2_scale(vec2_along(vec2_along(offset, from, -first_s / 2), to, -last_s / 2),
                            1 / (total_s - (first_s + last_s) / 2));
    }
    if (vec2_length(cruise) > course->limits.speed ||
        vec2_distance(cruise, from) > most * first_s || vec2_distance(cruise, to) > most * last_s) {
        return false;
    }
    *out = trajectory_from(course->start);
    trajectory_add_change(out, from, cruise, first_s);
    trajectory_add(out, vec2(0, 0), total_s - first_s - last_s);
    trajectory_add_change(out, cruise, to, last_s);
    trajectory_add_change(out, to, vec2(0, 0), vec2_length(to) / most);
    return true;
}

/* Aims past the target, by the least that gets the robot to it on time. */
static Trajectory plan_overshoot(const Course *course)
{
    const Vec2 way = vec2_direction(course->start.position, course->target);
    float beyond = LONGEST_OVERSHOOT;
    float step = beyond;
    for (int i = 0; i < OVERSHOOT_BISECTIONS; i++) {
        step /= 2;
        const Trajectory shorter = trajectory_to(
            course->start, vec2_along(course->target, way, beyond - step), course->limits);
        const Vec2 then = trajectory_at(&shorter, course->arrival_s).position;
        beyond -= vec2_dot(vec2_sub(then, course->target), way) >= 0 ? step : 0;
    }
    /* However late it is, aiming farther than it could brake from gains nothing. */
    const float speed =
        minf(vec2_length(course->start.velocity) + course->limits.acceleration * course->arrival_s,
             course->limits.speed);
    beyond = minf(beyond, square(speed) / (2 * course->limits.acceleration));
    return trajectory_to(course->start, vec2_along(course->target, way, beyond), course->limits);
}

static bool plan_at_velocity(Crossing *crossing, const Course *course, float elapsed_s,
                             Trajectory *out)
{
    const bool same =
        crossing->left_s != 0 && vec2_distance(crossing->target, course->target) < SAME_TARGET;
    const float left_s = crossing->left_s - elapsed_s;
    if (same && left_s < ALMOST_THERE_S) {
        /* It holds its velocity across the target, and then brakes. */
        const Vec2 velocity = course->start.velocity;
        crossing->left_s = left_s == 0 ? -elapsed_s : left_s;
        *out = trajectory_from(course->start);
        trajectory_add(out, vec2(0, 0), left_s);
        trajectory_add_change(out, velocity, vec2(0, 0),
                              vec2_length(velocity) / course->limits.acceleration);
        return true;
    }
    const float least_s =
        vec2_distance(course->start.position, course->target) / course->limits.speed;
    float total_s = maxf(same ? left_s : maxf(least_s, course->arrival_s), ALMOST_THERE_S);
    for (int i = 0; i < DURATIONS; i++) {
        if (plan_timed(course, total_s, out)) {
            *crossing = (Crossing){course->target, total_s};
            return true;
        }
        total_s = total_s * SLOWER + 0.002f;
    }
    *crossing = (Crossing){0};
    return false;
}

bool crossing_plan(Crossing *crossing, const Course *course, float elapsed_s, Trajectory *out)
{
    if (vec2_length(course->velocity) > 0) {
        return plan_at_velocity(crossing, course, elapsed_s, out);
    }
    *crossing = (Crossing){0};
    if (course->arrival_s <= 0) {
        return false;
    }
    const Trajectory quickest = trajectory_to(course->start, course->target, course->limits);
    if (trajectory_duration(&quickest) < course->arrival_s) {
        return plan_timed(course, course->arrival_s, out);
    }
    *out = plan_overshoot(course);
    return true;
}

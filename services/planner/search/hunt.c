#include "services/planner/search/hunt.h"

/* Braking is no help if the robot is then run into within this. */
#define STANDING_S 0.4f
/* Contact must be this much later than a full stop, or the robot brakes while it still can. */
#define BRAKING_RESERVE_S 0.1f
#define CROSSING_RISK 0.3f

/* The first part of a detour: the change of velocity, which the detour's end may cut short. */
static inline Segment steering(const Course *course, Detour detour)
{
    const Vec2 change = vec2_sub(detour.velocity, course->start.velocity);
    const float needed_s = vec2_length(change) / course->limits.acceleration + 1e-9f;
    return (Segment){vec2_scale(change, 1 / needed_s), minf(needed_s, detour.duration_s)};
}

static inline Motion detour_end(const Course *course, Detour detour)
{
    const Segment steer = steering(course, detour);
    return motion_after(motion_after(course->start, steer.acceleration, steer.duration_s),
                        vec2(0, 0), detour.duration_s - steer.duration_s);
}

/* Makes the candidate the best if it costs less than that by `handicap_s`. */
static void consider(Hunt *hunt, Detour detour, Vec2 end_velocity, Move move, float handicap_s)
{
    const Course *course = hunt->course;
    const Segment steer = steering(course, detour);
    Trajectory trajectory = trajectory_from(course->start);
    trajectory_add(&trajectory, steer.acceleration, steer.duration_s);
    trajectory_add(&trajectory, vec2(0, 0), detour.duration_s - steer.duration_s);
    trajectory_add_move(&trajectory, end_velocity, move);
    const float duration_s = detour.duration_s + move_duration(move);
    const float enough = hunt->best.cost - handicap_s - duration_s;
    const Risk risk = hunt->kernels->assess(course, &trajectory, enough);
    if (risk.penalty < enough) {
        hunt->best = (Candidate){detour, trajectory, risk, duration_s + risk.penalty};
    }
}

void hunt_try(Hunt *hunt, Detour detour)
{
    const Course *course = hunt->course;
    const Motion end = detour_end(course, detour);
    const Vec2 offset = vec2_sub(course->target, end.position);
    consider(hunt, detour, end.velocity, move_solve(offset, end.velocity, course->limits), 0);
}

void hunt_try_batch(Hunt *hunt, const Detour *detours, float handicap_s)
{
    const Course *course = hunt->course;
    MoveBatch batch;
#pragma omp simd
    for (int i = 0; i < BATCH; i++) {
        const Motion end = detour_end(course, detours[i]);
        batch.dx[i] = course->target.x - end.position.x;
        batch.dy[i] = course->target.y - end.position.y;
        batch.vx[i] = end.velocity.x;
        batch.vy[i] = end.velocity.y;
    }
    hunt->kernels->solve(&batch, course->limits);
    float total_s[BATCH];
#pragma omp simd
    for (int i = 0; i < BATCH; i++) {
        total_s[i] = detours[i].duration_s + batch.duration_s[i];
    }
    /* Quickest first: once one is clear, none of the slower need be looked at. */
    for (;;) {
        const float least_s = minf(lanes_least(total_s), lanes_least(total_s + LANES));
        if (!(least_s < hunt->best.cost - handicap_s)) {
            return;
        }
        int next = 0;
        while (total_s[next] != least_s) {
            next++;
        }
        const Vec2 velocity = {batch.vx[next], batch.vy[next]};
        const Move move = move_with(vec2(batch.dx[next], batch.dy[next]), velocity, course->limits,
                                    batch.change_s[next]);
        consider(hunt, detours[next], velocity, move, handicap_s);
        total_s[next] = INFINITY;
    }
}

void hunt_skirt_box(Hunt *hunt, float handicap_s)
{
    const Course *course = hunt->course;
    const Vec2 from = course->start.position;
    const Box *box = course->boxes;
    while (box < course->boxes + course->box_count &&
           !box_is_crossed(*box, from, course->target, course->robot_radius)) {
        box++;
    }
    if (box == course->boxes + course->box_count) {
        return;
    }
    const Vec2 room =
        vec2_sub(course->walls.half, vec2(course->robot_radius, course->robot_radius));
    Detour detours[BATCH];
    for (int i = 0; i < BATCH; i++) {
        const float gap = course->robot_radius + random_between(hunt->random, 0.05f, 1.0f);
        const Vec2 corner = {box->centre.x + (i & 1 ? 1.0f : -1.0f) * (box->half.x + gap),
                             box->centre.y + (i & 2 ? 1.0f : -1.0f) * (box->half.y + gap)};
        const Vec2 way =
            vec2_sub(vec2_add(course->walls.centre,
                              vec2_clamp(vec2_sub(corner, course->walls.centre), room)),
                     from);
        const float speed = course->limits.speed * random_between(hunt->random, 0.6f, 1);
        detours[i] =
            (Detour){vec2_scale(vec2_unit(way), speed),
                     (vec2_length(way) / speed + 0.3f) * random_between(hunt->random, 0.4f, 1.3f)};
    }
    hunt_try_batch(hunt, detours, handicap_s);
}

static Route route_braking(const Course *course)
{
    return (Route){trajectory_braking(course->start, course->limits.acceleration), true};
}

Route hunt_route(const Hunt *hunt)
{
    const Course *course = hunt->course;
    return isinf(hunt->best.cost)
               ? route_braking(course)
               : route_checked(course, hunt->kernels, &hunt->best.trajectory, hunt->best.risk);
}

Route route_checked(const Course *course, const Kernels *kernels, const Trajectory *trajectory,
                    Risk risk)
{
    const Route braking = route_braking(course);
    /* A robot that is touching something already is better off following the way out. */
    if (risk.contact_s == 0 ||
        risk.contact_s >= trajectory_duration(&braking.trajectory) + BRAKING_RESERVE_S) {
        return (Route){*trajectory, false};
    }
    Trajectory standing = braking.trajectory;
    trajectory_add(&standing, vec2(0, 0), STANDING_S);
    return isinf(kernels->assess(course, &standing, INFINITY).contact_s)
               ? braking
               : (Route){*trajectory, false};
}

bool route_timed(Crossing *crossing, const Course *course, const Kernels *kernels, float elapsed_s,
                 Route *route)
{
    route->blocked = false;
    if (crossing_plan(crossing, course, elapsed_s, &route->trajectory) &&
        kernels->assess(course, &route->trajectory, CROSSING_RISK).penalty <= CROSSING_RISK) {
        return true;
    }
    *crossing = (Crossing){0};
    return false;
}

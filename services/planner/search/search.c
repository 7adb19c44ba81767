#include "services/planner/search/search.h"

/* A penalty under this is a graze of the margin, and not worth looking all round for. */
#define TOLERABLE 0.05f
/* Braking is no help if the robot is then run into within this. */
#define STANDING_S 0.4f
#define MUCH_WORSE 0.4f
#define NEAR_FUTURE_S 0.8f
#define CROSSING_RISK 0.3f
/* The last winner is kept unless a way round the other side is this much better. */
#define LOYALTY_S 0.02f
/* Contact must be this much later than a full stop, or the robot brakes while it still can. */
#define BRAKING_RESERVE_S 0.1f

/* Batches of candidates for one call. */
enum {
    FIRST_SWEEPS = 4,
    MOST_SWEEPS = 40,
    FIRST_POLISHES = 3,
    CALLS_BETWEEN_LOOKS = 8
};

typedef struct {
    Detour detour;
    Trajectory trajectory;
    Risk risk;
    float cost;
} Candidate;

typedef struct {
    const Course *course;
    const Kernels *kernels;
    Random *random;
    Candidate best;
} Hunt;

/* The first part of a detour: the change of velocity, which the detour's end may cut short. */
static Segment steering(const Course *course, Detour detour)
{
    const Vec2 change = vec2_sub(detour.velocity, course->start.velocity);
    const float needed_s = vec2_length(change) / course->limits.acceleration + 1e-9f;
    return (Segment){vec2_scale(change, 1 / needed_s), minf(needed_s, detour.duration_s)};
}

static Motion detour_end(const Course *course, Detour detour)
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

static void try_one(Hunt *hunt, Detour detour)
{
    const Course *course = hunt->course;
    const Motion end = detour_end(course, detour);
    const Vec2 offset = vec2_sub(course->target, end.position);
    consider(hunt, detour, end.velocity, move_solve(offset, end.velocity, course->limits), 0);
}

static void try_batch(Hunt *hunt, const Detour *detours, float handicap_s)
{
    const Course *course = hunt->course;
    MoveBatch batch;
    for (int i = 0; i < BATCH; i++) {
        const Motion end = detour_end(course, detours[i]);
        batch.dx[i] = course->target.x - end.position.x;
        batch.dy[i] = course->target.y - end.position.y;
        batch.vx[i] = end.velocity.x;
        batch.vy[i] = end.velocity.y;
    }
    hunt->kernels->solve(&batch, course->limits);
    /* Quickest first: once one is clear, none of the slower need be looked at. */
    for (;;) {
        int next = 0;
        for (int i = 1; i < BATCH; i++) {
            if (detours[i].duration_s + batch.duration_s[i] <
                detours[next].duration_s + batch.duration_s[next]) {
                next = i;
            }
        }
        if (!(detours[next].duration_s + batch.duration_s[next] < hunt->best.cost - handicap_s)) {
            return;
        }
        const Vec2 velocity = {batch.vx[next], batch.vy[next]};
        const Move move = move_with(vec2(batch.dx[next], batch.dy[next]), velocity, course->limits,
                                    batch.change_s[next]);
        consider(hunt, detours[next], velocity, move, handicap_s);
        batch.duration_s[next] = INFINITY;
    }
}

/* Detours on both sides. A `spread` near 0 stays close to the direct way; past 1 it turns back. */
static void sweep(Hunt *hunt, float direct_s, float spread, float handicap_s)
{
    const Course *course = hunt->course;
    const float speed = course->limits.speed;
    const Vec2 ahead = vec2_scale(vec2_direction(course->start.position, course->target), speed);
    Detour detours[BATCH];
    for (int i = 0; i < BATCH; i++) {
        const Vec2 velocity =
            vec2_add(ahead, random_point(hunt->random, vec2(spread * speed, spread * speed)));
        /* Most go at full speed; the slow ones wait for something to pass. */
        detours[i].velocity =
            i % 4 ? vec2_scale(vec2_unit(velocity), speed) : vec2_limit(velocity, speed);
        detours[i].duration_s =
            random_between(hunt->random, 0.05f, 0.2f + (spread > 1 ? 0.9f : 0.65f) * direct_s);
    }
    try_batch(hunt, detours, handicap_s);
}

/* Detours past the corners of the first box on the straight way, where random ones seldom fit. */
static void skirt_box(Hunt *hunt, float handicap_s)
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
    try_batch(hunt, detours, handicap_s);
}

/* Full acceleration each way round, until just past the contact: the last ways out are narrow. */
static void dodge(Hunt *hunt)
{
    const Course *course = hunt->course;
    const float first = random_between(hunt->random, 0, 2 * PI);
    const float contact_s = minf(hunt->best.risk.contact_s, 1);
    Detour detours[BATCH];
    for (int i = 0; i < BATCH; i++) {
        const float duration_s = contact_s + random_between(hunt->random, 0.1f, 0.6f);
        const Vec2 change =
            vec2_polar(first + 2 * PI * (float)i / BATCH, course->limits.acceleration * duration_s);
        detours[i] = (Detour){
            vec2_limit(vec2_add(course->start.velocity, change), course->limits.speed), duration_s};
    }
    try_batch(hunt, detours, 0);
}

/* Changes to the best detour, from coarse to fine. */
static void polish(Hunt *hunt)
{
    const float speed = hunt->course->limits.speed;
    const Detour best = hunt->best.detour;
    Detour detours[BATCH];
    float scale = 0.25f;
    for (int i = 0; i < BATCH; i++) {
        const Vec2 nudge = random_point(hunt->random, vec2(scale * speed, scale * speed));
        detours[i].velocity = vec2_limit(vec2_add(best.velocity, nudge), speed);
        detours[i].duration_s =
            maxf(best.duration_s + random_between(hunt->random, -scale, scale) * 1.5f, 0);
        scale *= 0.8f;
    }
    try_batch(hunt, detours, 0);
}

/* Whether the best so far runs into something that more searching might miss. */
static bool is_in_trouble(const Hunt *hunt)
{
    const float contact_s = hunt->best.risk.contact_s;
    return isinf(hunt->course->prediction_s) ? isfinite(contact_s)
                                             : contact_s > 0 && contact_s < NEAR_FUTURE_S;
}

static void look_all_round(Hunt *hunt, float direct_s)
{
    static const float SPREADS[FIRST_SWEEPS] = {0.25f, 0.5f, 1.0f, 2.5f};
    const int most = isinf(hunt->course->prediction_s) ? MOST_SWEEPS : 2 * FIRST_SWEEPS;
    for (int i = 0; i < FIRST_SWEEPS || (i < most && is_in_trouble(hunt)); i++) {
        sweep(hunt, direct_s, SPREADS[i % FIRST_SWEEPS], 0);
        if (i % 2 == 0) {
            skirt_box(hunt, 0);
        }
        if (i >= FIRST_SWEEPS) {
            dodge(hunt);
            polish(hunt);
        }
    }
    for (int i = 0; i < FIRST_POLISHES; i++) {
        polish(hunt);
    }
}

/* Calls come many times a second, so each does one part of the work. */
static void look_again(Hunt *hunt, float direct_s, uint32_t calls)
{
    const bool troubled = is_in_trouble(hunt);
    if (troubled || calls % 3 == 0) {
        const float reach = hunt->best.risk.penalty > TOLERABLE ? 2.5f : 1.0f;
        sweep(hunt, direct_s, random_between(hunt->random, 0.1f, reach), LOYALTY_S);
    }
    if (isfinite(hunt->best.risk.contact_s) && calls % 3 == 1) {
        skirt_box(hunt, LOYALTY_S);
    }
    if (troubled && calls % 3 == 2) {
        dodge(hunt);
    }
    if (troubled || calls % 3 == 1) {
        polish(hunt);
    }
}

/* A robot that is touching something already is better off following the way out. */
static bool must_brake(const Hunt *hunt, const Trajectory *braking)
{
    const Risk risk = hunt->best.risk;
    if (risk.contact_s == 0 || risk.contact_s >= trajectory_duration(braking) + BRAKING_RESERVE_S) {
        return false;
    }
    Trajectory standing = *braking;
    trajectory_add(&standing, vec2(0, 0), STANDING_S);
    return isinf(hunt->kernels->assess(hunt->course, &standing, INFINITY).contact_s);
}

Route search_route(Search *search, const Course *course, const Kernels *kernels, float elapsed_s)
{
    Trajectory timed;
    /* Where a timed way is not clear, keeping clear comes first. */
    if (crossing_plan(&search->crossing, course, elapsed_s, &timed) &&
        kernels->assess(course, &timed, CROSSING_RISK).penalty <= CROSSING_RISK) {
        search->detour = (Detour){0};
        return (Route){timed, false};
    }
    search->crossing = (Crossing){0};
    Hunt hunt = {course, kernels, &search->random, {.cost = INFINITY}};
    const Detour remembered = {vec2_limit(search->detour.velocity, course->limits.speed),
                               search->detour.duration_s - elapsed_s};
    try_one(&hunt, (Detour){remembered.velocity, 0});
    const float direct_s = hunt.best.cost - hunt.best.risk.penalty;
    if (hunt.best.risk.penalty > 0) {
        if (remembered.duration_s > 0) {
            try_one(&hunt, remembered);
        }
        const bool worse = hunt.best.risk.penalty > 1.2f * search->penalty + MUCH_WORSE;
        if (search->calls == 0 || (worse && search->calls > CALLS_BETWEEN_LOOKS)) {
            look_all_round(&hunt, direct_s);
            search->calls = 0;
        } else {
            look_again(&hunt, direct_s, search->calls);
        }
    }
    search->detour = hunt.best.detour;
    search->penalty = hunt.best.risk.penalty;
    search->calls++;
    const Trajectory braking = trajectory_braking(course->start, course->limits.acceleration);
    if (isinf(hunt.best.cost) || must_brake(&hunt, &braking)) {
        return (Route){braking, true};
    }
    return (Route){hunt.best.trajectory, false};
}

#include "services/planner/planners/trajectory/search.h"

/* A penalty that has grown by this share and this much more calls for a new look all round. */
#define WORSE_SHARE 1.2f
#define MUCH_WORSE 0.4f
#define NEAR_FUTURE_S 0.8f
/* The last winner is kept unless a way round the other side is this much better. */
#define LOYALTY_S 0.02f

/* Batches of candidates for one call. */
constexpr int FIRST_SWEEPS = 4;
constexpr int MOST_SWEEPS = 40;
constexpr int FIRST_POLISHES = 3;
constexpr int CALLS_BETWEEN_LOOKS = 8;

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
    hunt_try_batch(hunt, detours, handicap_s);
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
    hunt_try_batch(hunt, detours, 0);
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
    hunt_try_batch(hunt, detours, 0);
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
            hunt_skirt_box(hunt, 0);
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
        hunt_skirt_box(hunt, LOYALTY_S);
    }
    if (troubled && calls % 3 == 2) {
        dodge(hunt);
    }
    if (troubled || calls % 3 == 1) {
        polish(hunt);
    }
}

Route search_route(Search *search, const Course *course, const Kernels *kernels, float elapsed_s)
{
    Route timed;
    if (route_timed(&search->crossing, course, kernels, elapsed_s, &timed)) {
        search->detour = (Detour){0};
        return timed;
    }
    Hunt hunt = {course, kernels, &search->random, {.cost = INFINITY}};
    const Detour remembered = {vec2_limit(search->detour.velocity, course->limits.speed),
                               search->detour.duration_s - elapsed_s};
    hunt_try(&hunt, (Detour){remembered.velocity, 0});
    const float direct_s = hunt.best.cost - hunt.best.risk.penalty;
    if (hunt.best.risk.penalty > 0) {
        if (remembered.duration_s > 0) {
            hunt_try(&hunt, remembered);
        }
        const bool worse = hunt.best.risk.penalty > WORSE_SHARE * search->penalty + MUCH_WORSE;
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
    return hunt_route(&hunt);
}

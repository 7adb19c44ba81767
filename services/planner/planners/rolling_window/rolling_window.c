#include "services/planner/planners/rolling_window/rolling_window.h"

#include <string.h>

/* It takes over at a graze of the margin, and hands back only after this long with none at all. */
#define DWELL_S 0.1f
/* The side that it has chosen is kept unless another is this much better. */
#define LOYALTY_S 0.05f
#define SOON_S 1.0f

constexpr int REGIONS = 4;
constexpr int TANGENTS = BATCH / REGIONS;
constexpr int RIM_ROUNDS = 3;

/* Where an obstacle will be when the robot passes it. */
typedef struct {
    Vec2 centre;
    float radius, time_s;
    bool holds_robot;
} Region;

static bool is_in_windows(const Outlook *outlook, int i)
{
    const Course *course = outlook->course;
    const Discs *discs = &course->discs;
    const float avoidance = AVOIDANCE_SHARE * outlook->radius;
    const Vec2 offset = vec2_sub(vec2(discs->x[i], discs->y[i]), course->start.position);
    const Vec2 sweep = vec2_scale(vec2(discs->vx[i], discs->vy[i]),
                                  minf(avoidance / course->limits.speed, course->prediction_s));
    return vec2_length(offset) < outlook->radius + discs->radius[i] &&
           vec2_length(vec2_nearest_approach(offset, sweep)) < avoidance + discs->radius[i];
}

static void look(const Outlook *outlook)
{
    const Course *course = outlook->course;
    const Discs *all = &course->discs;
    Course *seen = outlook->seen;
    memcpy(seen, course, offsetof(Course, discs));
    seen->target = outlook->goal;
    seen->discs.count = 0;
    for (int i = 0; i < all->count; i++) {
        if (is_in_windows(outlook, i)) {
            course_add_disc(seen, vec2(all->x[i], all->y[i]), vec2(all->vx[i], all->vy[i]),
                            all->radius[i] - course->robot_radius);
            seen->discs.growth[seen->discs.count - 1] = all->growth[i];
        }
    }
}

/* Keeps the few that the way passes closest to, among those that it comes near. */
static void offer_region(Region *regions, float *gaps, Region region, float gap)
{
    for (int i = 0; i < REGIONS; i++) {
        if (gap < gaps[i]) {
            const Region displaced = regions[i];
            const float its_gap = gaps[i];
            regions[i] = region;
            gaps[i] = gap;
            region = displaced;
            gap = its_gap;
        }
    }
}

static void predict(const Course *course, const Trace *way, const Trace *obstacle, float contact,
                    Region *regions, float *gaps)
{
    int nearest = 0;
    float least = INFINITY;
    for (int step = 0; step <= TRACE_STEPS; step++) {
        const float distance =
            square(way->x[step] - obstacle->x[step]) + square(way->y[step] - obstacle->y[step]);
        nearest = distance < least ? step : nearest;
        least = minf(least, distance);
    }
    const Vec2 centre = {obstacle->x[nearest], obstacle->y[nearest]};
    const Vec2 now = {obstacle->x[0], obstacle->y[0]};
    const float time_s = (float)nearest * STEP_S;
    const float radius =
        contact + course->margin + STEP_S * vec2_distance(now, centre) / maxf(time_s, STEP_S);
    offer_region(regions, gaps,
                 (Region){centre, radius, time_s,
                          segment_distance(now, centre, course->start.position) < radius},
                 sqrtf(least) - contact);
}

static void predict_regions(const Hunt *hunt, Region *regions)
{
    const Course *course = hunt->course;
    const Discs *discs = &course->discs;
    float gaps[REGIONS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    Trace way;
    hunt->kernels->trace(&way, &hunt->best.trajectory, 0);
    for (int i = 0; i < discs->count; i++) {
        Trace obstacle;
        for (int step = 0; step <= TRACE_STEPS; step++) {
            const float time_s = minf((float)step * STEP_S, course->prediction_s);
            obstacle.x[step] = discs->x[i] + discs->vx[i] * time_s;
            obstacle.y[step] = discs->y[i] + discs->vy[i] * time_s;
        }
        predict(course, &way, &obstacle, discs->radius[i], regions, gaps);
    }
    for (int i = 0; i < course->mate_count; i++) {
        predict(course, &way, course->mates[i].trace, 2 * course->robot_radius, regions, gaps);
    }
}

/* Both tangents to each region, near and wide. The robot's own velocity carries it on while it
 * turns, so each is aimed from where that leaves it. */
static void try_tangents(Hunt *hunt, const Region *regions)
{
    const Course *course = hunt->course;
    Detour detours[BATCH];
    for (int i = 0; i < BATCH; i++) {
        const Region *region = regions[i / TANGENTS].radius > 0 ? &regions[i / TANGENTS] : regions;
        const Vec2 from = vec2_along(course->start.position, course->start.velocity,
                                     region->time_s * random_between(hunt->random, 0, 0.6f));
        const Vec2 offset = vec2_sub(region->centre, from);
        const float radius =
            region->radius * (i & 2 ? random_between(hunt->random, 1.5f, 4) : 1.1f);
        const float angle = asinf(minf(radius / (vec2_length(offset) + 1e-6f), 1));
        detours[i] = (Detour){vec2_scale(vec2_rotate(vec2_unit(offset), i & 1 ? angle : -angle),
                                         course->limits.speed),
                              region->time_s * random_between(hunt->random, 0.6f, 1.2f) + 0.05f};
    }
    hunt_try_batch(hunt, detours, LOYALTY_S);
}

/* Points all round the rim, which turn a little each time. Slow ways to them wait for a gap. */
static void try_rim(Hunt *hunt, float radius)
{
    const Course *course = hunt->course;
    const Limits limits = course->limits;
    const float first = random_between(hunt->random, 0, 2 * PI);
    const float longest_s =
        minf(radius / limits.speed, minf(hunt->best.risk.contact_s, SOON_S) + 0.6f);
    Detour detours[BATCH];
    for (int i = 0; i < BATCH; i++) {
        const float duration_s = longest_s * random_between(hunt->random, 0.3f, 1);
        const Vec2 change = vec2_polar(first + 2 * PI * (float)i / BATCH,
                                       limits.acceleration * duration_s * (i % 2 ? 1 : 0.5f));
        detours[i] = (Detour){vec2_limit(vec2_add(course->start.velocity, change), limits.speed),
                              duration_s};
    }
    hunt_try_batch(hunt, detours, LOYALTY_S);
}

static Route avoid(Window *window, const Outlook *outlook)
{
    Hunt hunt = {outlook->seen, outlook->kernels, &window->random, {.cost = INFINITY}};
    const Detour last = {vec2_limit(window->detour.velocity, hunt.course->limits.speed),
                         window->detour.duration_s - outlook->elapsed_s};
    hunt_try(&hunt, (Detour){last.velocity, 0});
    if (last.duration_s > 0) {
        hunt_try(&hunt, last);
    }
    if (hunt.best.risk.penalty > 0 || hunt.best.detour.duration_s > 0) {
        Region regions[REGIONS] = {0};
        predict_regions(&hunt, regions);
        if (regions[0].radius > 0 && !regions[0].holds_robot) {
            try_tangents(&hunt, regions);
        }
        if (isfinite(hunt.best.risk.contact_s)) {
            hunt_skirt_box(&hunt, LOYALTY_S);
        }
        for (int i = 0;
             i < RIM_ROUNDS &&
             (hunt.best.risk.contact_s < SOON_S ||
              (i == 0 && (regions[0].holds_robot || hunt.best.risk.penalty > TOLERABLE)));
             i++) {
            try_rim(&hunt, AVOIDANCE_SHARE * outlook->radius);
        }
    }
    window->detour = hunt.best.detour;
    return hunt_route(&hunt);
}

Route rolling_window(Window *window, const Outlook *outlook)
{
    look(outlook);
    const float penalty =
        outlook->kernels->assess(outlook->seen, outlook->preferred, TOLERABLE).penalty;
    window->clear_s = penalty > 0 ? 0 : window->clear_s + outlook->elapsed_s;
    window->takeovers += !window->avoiding && penalty > TOLERABLE;
    window->avoiding = window->avoiding ? window->clear_s < DWELL_S : penalty > TOLERABLE;
    if (!window->avoiding) {
        window->detour = (Detour){0};
        return (Route){*outlook->preferred, false};
    }
    return avoid(window, outlook);
}

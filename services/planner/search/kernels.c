/* Plain loops over lanes, which the compiler vectorises for whatever it is building for.
 *
 * A trajectory is cut into steps, and each lane takes one step as a straight chord. Against a disc
 * in straight motion the chord's nearest approach is exact, so nothing slips between samples; and
 * the true path is never farther from its chord than course_chord_error. */
#include "services/planner/search/kernels.h"

#define BLOCK_S (LANES * STEP_S)
/* Penalties for a step: by the metre inside a margin, for contact, and by the metre of overlap. */
#define MARGIN_COST 6.0f
#define CONTACT_COST 4.0f
#define OVERLAP_COST 60.0f
/* More for a contact that is sure to happen, so that any clear way is better. */
#define SURE_CONTACT_COST 8.0f
/* That cost is this many times more at once, falling away to nothing more by this time. */
#define IMMINENCE 30.0f
#define IMMINENT_S 1.5f
/* An uncertain meeting this far ahead counts half. */
#define DOUBT_S 0.8f
/* A region has grown for this long at once, for the time that we take to react, and grows no
 * longer than this. Below this speed of ours it does not grow: a touch is then harmless. */
#define GROWN_S 0.15f
#define LONGEST_GROWTH_S 0.8f
#define HARMLESS_SPEED 0.6f
/* The gap worth keeping from walls and boxes, which are exactly where they are said to be. */
#define FIXED_MARGIN 0.005f

constexpr int MOST_BLOCKS = 24;

typedef struct {
    float from_s[LANES], to_s[LANES];
    float from_x[LANES], from_y[LANES], to_x[LANES], to_y[LANES];
    /* How much a meeting with a disc counts, and whether the step is part of the trajectory. */
    float belief[LANES], live[LANES];
    /* A margin for a growth of 1. */
    float spread[LANES];
    /* A later plan can still avoid a late contact, but not an early one. */
    float imminence[LANES];
    /* The results, as in a Risk. */
    float penalty[LANES], contact_s[LANES];
    Box bounds;
    float chord_error, contact_cost;
} Block;

static void solve(MoveBatch *batch, Limits limits)
{
    float step_s[BATCH];
#pragma omp simd
    for (int i = 0; i < BATCH; i++) {
        batch->change_s[i] = step_s[i] =
            move_longest_change(vec2(batch->vx[i], batch->vy[i]), limits);
    }
    for (int bisection = 0; bisection < MOVE_BISECTIONS; bisection++) {
#pragma omp simd
        for (int i = 0; i < BATCH; i++) {
            step_s[i] /= 2;
            batch->change_s[i] =
                move_shorten(vec2(batch->dx[i], batch->dy[i]), vec2(batch->vx[i], batch->vy[i]),
                             limits, batch->change_s[i], step_s[i]);
        }
    }
#pragma omp simd
    for (int i = 0; i < BATCH; i++) {
        batch->duration_s[i] =
            move_duration(move_with(vec2(batch->dx[i], batch->dy[i]),
                                    vec2(batch->vx[i], batch->vy[i]), limits, batch->change_s[i]));
    }
}

static inline void sample(const Trajectory *trajectory, const float *times_s, float *restrict x,
                          float *restrict y)
{
    EACH_LANE (i) {
        x[i] = trajectory->position.x + trajectory->velocity.x * times_s[i];
        y[i] = trajectory->position.y + trajectory->velocity.y * times_s[i];
    }
    float begin_s = 0;
    for (uint32_t s = 0; s < trajectory->segments_count; s++) {
        const Segment segment = trajectory->segments[s];
        EACH_LANE (i) {
            const float since_s = times_s[i] - begin_s;
            const float pushed_s = clampf(since_s, 0, segment.duration_s);
            const float reach = pushed_s * (since_s - pushed_s / 2);
            x[i] += segment.acceleration.x * reach;
            y[i] += segment.acceleration.y * reach;
        }
        begin_s += segment.duration_s;
    }
}

static inline Box bounds_of(Vec2 first, const float *x, const float *y)
{
    return box_between(vec2(minf(first.x, lanes_least(x)), minf(first.y, lanes_least(y))),
                       vec2(maxf(first.x, lanes_most(x)), maxf(first.y, lanes_most(y))));
}

static void trace(Trace *out, const Trajectory *trajectory, float from_s)
{
    const float end_s = trajectory_duration(trajectory);
    const Vec2 start = trajectory_at(trajectory, from_s).position;
    out->x[0] = start.x;
    out->y[0] = start.y;
    for (int block = 0; block < TRACE_BLOCKS; block++) {
        const int first = block * LANES;
        float times_s[LANES];
        EACH_LANE (i) {
            times_s[i] = minf(from_s + (float)(first + i + 1) * STEP_S, end_s);
        }
        sample(trajectory, times_s, out->x + first + 1, out->y + first + 1);
        out->bounds[block] =
            bounds_of(vec2(out->x[first], out->y[first]), out->x + first + 1, out->y + first + 1);
    }
    out->yields_until_s = end_s - from_s;
}

static inline void cut_block(Block *block, const Course *course, const Trajectory *trajectory,
                             float begin_s, float end_s)
{
    const float doubt = isinf(course->prediction_s) ? 0 : 1 / DOUBT_S;
    EACH_LANE (i) {
        const float time_s = begin_s + (float)i * STEP_S;
        block->from_s[i] = minf(time_s, end_s);
        block->to_s[i] = minf(time_s + STEP_S, end_s);
        block->live[i] = time_s <= end_s ? 1.0f : 0.0f;
        block->belief[i] = block->live[i] / (1 + square(time_s * doubt));
        block->imminence[i] = 1 + IMMINENCE * square(ramp(time_s, IMMINENT_S, 0));
        block->penalty[i] = 0;
        block->contact_s[i] = INFINITY;
    }
    sample(trajectory, block->from_s, block->from_x, block->from_y);
    sample(trajectory, block->to_s, block->to_x, block->to_y);
    EACH_LANE (i) {
        const float speed = vec2_length(vec2(block->to_x[i] - block->from_x[i],
                                             block->to_y[i] - block->from_y[i])) /
                            STEP_S;
        block->spread[i] =
            maxf(speed - HARMLESS_SPEED, 0) * minf(block->from_s[i] + GROWN_S, LONGEST_GROWTH_S);
    }
    block->bounds = bounds_of(vec2(block->from_x[0], block->from_y[0]), block->to_x, block->to_y);
    block->chord_error = course_chord_error(course);
}

/* `gap` is from contact, as the chord has it; `travel` makes a fast meeting the worse. */
static inline void charge(Block *block, int lane, float gap, float margin, float travel,
                          float weight)
{
    const float sure_gap = gap - block->chord_error;
    const float contact = sure_gap < 0 ? 1.0f : 0.0f;
    block->penalty[lane] +=
        weight * (MARGIN_COST * maxf(margin - sure_gap, 0) +
                  contact * (block->contact_cost * block->imminence[lane] +
                             CONTACT_COST * travel / STEP_S - OVERLAP_COST * sure_gap));
    block->contact_s[lane] =
        contact * block->live[lane] > 0 ? block->from_s[lane] : block->contact_s[lane];
}

static inline void meet_disc(Block *block, Vec2 position, Vec2 velocity, float radius, float margin,
                             float growth, float prediction_s, const float *weights)
{
    EACH_LANE (i) {
        const Vec2 from =
            vec2_sub(vec2(block->from_x[i], block->from_y[i]),
                     vec2_along(position, velocity, minf(block->from_s[i], prediction_s)));
        const Vec2 to =
            vec2_sub(vec2(block->to_x[i], block->to_y[i]),
                     vec2_along(position, velocity, minf(block->to_s[i], prediction_s)));
        const Vec2 span = vec2_sub(to, from);
        charge(block, i, vec2_length(vec2_nearest_approach(from, span)) - radius,
               margin + growth * block->spread[i], vec2_length(span), weights[i]);
    }
}

static inline void meet_discs(Block *block, const Course *course)
{
    const Discs *discs = &course->discs;
    const float from_s = minf(block->from_s[0], course->prediction_s);
    const float half_s = (minf(block->to_s[LANES - 1], course->prediction_s) - from_s) / 2;
    const Box bounds = block->bounds;
    const float reach = course->margin + block->chord_error;
    const float spread = course->limits.speed * LONGEST_GROWTH_S;
    /* How far each disc's sweep stays from the block's bounds. Most are nowhere near. */
    float apart[MAX_DISCS];
    for (int first = 0; first < discs->count; first += LANES) {
        EACH_LANE (lane) {
            const int i = first + lane;
            const float x =
                fabsf(discs->x[i] + discs->vx[i] * (from_s + half_s) - bounds.centre.x) -
                fabsf(discs->vx[i]) * half_s - bounds.half.x;
            const float y =
                fabsf(discs->y[i] + discs->vy[i] * (from_s + half_s) - bounds.centre.y) -
                fabsf(discs->vy[i]) * half_s - bounds.half.y;
            apart[i] = maxf(x, y) - discs->radius[i] - discs->growth[i] * spread;
        }
    }
    /* Listed without a branch, since no predictor could tell which. */
    int near[MAX_DISCS];
    int count = 0;
    for (int i = 0; i < discs->count; i++) {
        near[count] = i;
        count += apart[i] < reach;
    }
    for (int k = 0; k < count; k++) {
        const int i = near[k];
        meet_disc(block, vec2(discs->x[i], discs->y[i]), vec2(discs->vx[i], discs->vy[i]),
                  discs->radius[i], course->margin, discs->growth[i], course->prediction_s,
                  block->belief);
    }
}

static inline bool are_within(Box a, Box b, float reach)
{
    return (fabsf(a.centre.x - b.centre.x) <= a.half.x + b.half.x + reach) &
           (fabsf(a.centre.y - b.centre.y) <= a.half.y + b.half.y + reach);
}

static inline void meet_mates(Block *block, const Course *course, int index)
{
    const float radius = 2 * course->robot_radius;
    const float reach = radius + course->margin + block->chord_error;
    const Mate *near[MAX_ROBOTS];
    int count = 0;
    for (const Mate *mate = course->mates; mate < course->mates + course->mate_count; mate++) {
        near[count] = mate;
        count += are_within(mate->trace->bounds[index], block->bounds, reach);
    }
    for (int k = 0; k < count; k++) {
        const Mate *mate = near[k];
        const float *x = mate->trace->x + index * LANES;
        const float *y = mate->trace->y + index * LANES;
        const float from_s = mate->yields ? mate->trace->yields_from_s : INFINITY;
        const float until_s = mate->trace->yields_until_s;
        EACH_LANE (i) {
            const Vec2 from = {block->from_x[i] - x[i], block->from_y[i] - y[i]};
            const Vec2 span =
                vec2_sub(vec2(block->to_x[i] - x[i + 1], block->to_y[i] - y[i + 1]), from);
            const float away =
                ((block->from_s[i] > from_s) & (block->from_s[i] < until_s)) ? 1.0f : 0.0f;
            charge(block, i, vec2_length(vec2_nearest_approach(from, span)) - radius + away,
                   course->margin, vec2_length(span), block->belief[i]);
        }
    }
}

static inline void meet_corridor(Block *block, Corridor corridor)
{
    EACH_LANE (i) {
        const Vec2 to = {block->to_x[i], block->to_y[i]};
        charge(block, i, segment_distance(corridor.from, corridor.to, to) - corridor.radius,
               FIXED_MARGIN, 0, block->live[i]);
    }
}

/* A chord is nearest to a box's side at one of its ends; `outward` is -1 for the walls. */
static inline void meet_sides(Block *block, Box box, float outward, float radius)
{
    EACH_LANE (i) {
        const Vec2 to = {block->to_x[i], block->to_y[i]};
        charge(block, i, outward * box_distance(box, to) - radius, FIXED_MARGIN,
               vec2_distance(vec2(block->from_x[i], block->from_y[i]), to), block->live[i]);
    }
}

static inline void meet_fixtures(Block *block, const Course *course)
{
    const float radius = course->robot_radius;
    const float reach = radius + FIXED_MARGIN + block->chord_error;
    const Box bounds = block->bounds;
    const Box room = {course->walls.centre, vec2_sub(course->walls.half, bounds.half)};
    if (box_distance(room, bounds.centre) > -reach) {
        meet_sides(block, course->walls, -1, radius);
    }
    for (const Box *box = course->boxes; box < course->boxes + course->box_count; box++) {
        if (box_distance((Box){box->centre, vec2_add(box->half, bounds.half)}, bounds.centre) >
            reach) {
            continue;
        }
        meet_sides(block, *box, 1, radius);
        for (int corner = 0; corner < 4; corner++) {
            const Vec2 point = {box->centre.x + (corner & 1 ? box->half.x : -box->half.x),
                                box->centre.y + (corner & 2 ? box->half.y : -box->half.y)};
            if (box_distance(bounds, point) < reach) {
                meet_disc(block, point, vec2(0, 0), radius, FIXED_MARGIN, 0, 0, block->live);
            }
        }
    }
}

static Risk assess(const Course *course, const Trajectory *trajectory, float enough)
{
    const float end_s = trajectory_duration(trajectory);
    Risk risk = {0, INFINITY};
    for (int index = 0;
         index < MOST_BLOCKS && (float)index * BLOCK_S <= end_s && risk.penalty <= enough;
         index++) {
        Block block;
        cut_block(&block, course, trajectory, (float)index * BLOCK_S, end_s);
        block.contact_cost = isinf(course->prediction_s) ? SURE_CONTACT_COST : 0;
        meet_discs(&block, course);
        if (index < TRACE_BLOCKS) {
            meet_mates(&block, course, index);
        }
        block.contact_cost = SURE_CONTACT_COST;
        meet_fixtures(&block, course);
        if (course->corridor.radius > 0) {
            meet_corridor(&block, course->corridor);
        }
        /* Summed in order, so that every processor gets the same bits. */
        for (int i = 0; i < LANES; i++) {
            risk.penalty += block.penalty[i];
        }
        risk.contact_s = minf(risk.contact_s, lanes_least(block.contact_s));
    }
    return risk;
}

#ifdef BUILD_FOR_AVX2
const Kernels KERNELS_AVX2 = {"avx2", solve, assess, trace};
#else
const Kernels KERNELS_PORTABLE = {"portable", solve, assess, trace};
#endif

#include "services/planner/planners/bezier_ga/curve.h"

/* The safe radius is twice the side of a square robot, two of which touch at √2 sides. */
#define SAFE_SHARE 1.42f
/* The paper leaves its three weights to the user. Its own curves cut deep into the safe discs. */
#define LENGTH_WEIGHT 1.0f
#define SAFETY_WEIGHT 0.05f
#define SMOOTHNESS_WEIGHT 0.1f
/* What a touch costs in safety, on top of the area cut. */
#define TOUCH_COST 14.0f
/* In place of length and smoothness, when fitness goes by time. */
#define TIME_WEIGHT 2.0f

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator.
#define EACH_LINE(i) _Pragma("omp simd") for (int i = 0; i < CURVE_LINES; i++)

Vec2 stretch_point(const Stretch *stretch, Vec2 point)
{
    return vec2_along(vec2_along(stretch->origin, stretch->span, point.x), vec2_left(stretch->span),
                      point.y);
}

Vec2 stretch_vector(const Stretch *stretch, Vec2 vector)
{
    const Vec2 span = stretch->span;
    return vec2_scale(vec2(vec2_dot(span, vector), vec2_cross(span, vector)),
                      1 / vec2_dot(span, span));
}

static bool is_fenced(const Stretch *stretch)
{
    const Terrain *terrain = stretch->terrain;
    const Vec2 middle = stretch_point(stretch, vec2(0.5f, 0));
    const float reach = 0.63f * vec2_length(stretch->span);
    bool fenced = terrain->corridor.radius > 0 || box_distance(terrain->room, middle) > -reach;
    for (int i = 0; i < terrain->box_count; i++) {
        fenced |= box_distance(terrain->boxes[i], middle) < reach;
    }
    return fenced;
}

void stretch_of(Stretch *stretch, const Terrain *terrain, const Course *course)
{
    stretch->terrain = terrain;
    stretch->origin = course->start.position;
    stretch->span = vec2_sub(course->target, course->start.position);
    const float scale = 1 / vec2_length(stretch->span);
    stretch->limits = (Limits){scale * course->limits.speed, scale * course->limits.acceleration};
    stretch->velocity = stretch_vector(stretch, course->start.velocity);
    stretch->fenced = is_fenced(stretch);
    stretch->count = 0;
    for (const Obstacle *obstacle = terrain->obstacles;
         obstacle < terrain->obstacles + terrain->count; obstacle++) {
        const Vec2 centre = stretch_vector(stretch, vec2_sub(obstacle->centre, stretch->origin));
        const float contact = scale * (obstacle->contact + course->margin);
        /* The paper's rectangle, and what reaches into it. */
        if (centre.x > -contact && centre.x < 1 + contact && fabsf(centre.y) < 0.5f) {
            stretch->obstacles[stretch->count++] =
                (Obstacle){centre, contact, SAFE_SHARE * contact};
        }
    }
}

void curve_of(Curve *curve, const Genes *genes)
{
    const Genes own = *genes;
    curve->x[0] = curve->y[0] = 0;
    EACH_LINE (i) {
        const float t = (float)(i + 1) / CURVE_LINES;
        const float first = 3 * t * square(1 - t);
        const float second = 3 * square(t) * (1 - t);
        curve->x[i + 1] = first * own.values[0] + second * own.values[2] + t * square(t);
        curve->y[i + 1] = first * own.values[1] + second * own.values[3];
    }
}

static inline Vec2 line_of(const Curve *curve, int i)
{
    return vec2(curve->x[i + 1] - curve->x[i], curve->y[i + 1] - curve->y[i]);
}

float curve_length(const Curve *curve, const Stretch *stretch)
{
    float lengths[CURVE_LINES];
    EACH_LINE (i) {
        lengths[i] = vec2_length(line_of(curve, i));
    }
    float length = 0;
    for (int i = 0; i < CURVE_LINES; i++) {
        length += lengths[i];
    }
    return length * vec2_length(stretch->span);
}

float curve_time_s(const Curve *curve, const Stretch *stretch)
{
    const Limits limits = stretch->limits;
    float lengths[CURVE_LINES];
    /* Squared, at each point. */
    float speeds[CURVE_LINES + 1] = {0};
    EACH_LINE (i) {
        lengths[i] = vec2_length(line_of(curve, i)) + 1e-9f;
    }
    for (int i = CURVE_LINES - 1; i > 0; i--) {
        const Vec2 bend = vec2_sub(vec2_scale(line_of(curve, i), 1 / lengths[i]),
                                   vec2_scale(line_of(curve, i - 1), 1 / lengths[i - 1]));
        const float radius = (lengths[i] + lengths[i - 1]) / (2 * vec2_length(bend) + 1e-9f);
        speeds[i] = minf(minf(square(limits.speed), limits.acceleration * radius),
                         speeds[i + 1] + 2 * limits.acceleration * lengths[i]);
    }
    /* Whatever velocity the robot has across the curve must first be got rid of. */
    const Vec2 first = vec2_scale(line_of(curve, 0), 1 / lengths[0]);
    float speed = maxf(vec2_dot(stretch->velocity, first), 0);
    float time_s = vec2_distance(stretch->velocity, vec2_scale(first, speed)) / limits.acceleration;
    for (int i = 0; i < CURVE_LINES; i++) {
        const float next =
            sqrtf(minf(speeds[i + 1], square(speed) + 2 * limits.acceleration * lengths[i]));
        time_s += 2 * lengths[i] / (speed + next + 1e-9f);
        speed = next;
    }
    return time_s;
}

static float distance_to(const Curve *curve, Vec2 point)
{
    float squares[CURVE_LINES];
    EACH_LINE (i) {
        const Vec2 nearest = vec2_nearest_approach(
            vec2(curve->x[i] - point.x, curve->y[i] - point.y), line_of(curve, i));
        squares[i] = vec2_dot(nearest, nearest);
    }
    for (int half = CURVE_LINES / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; i++) {
            squares[i] = minf(squares[i], squares[i + half]);
        }
    }
    return sqrtf(squares[0]);
}

float curve_clearance(const Curve *curve, const Stretch *stretch)
{
    float least = INFINITY;
    for (const Obstacle *obstacle = stretch->obstacles;
         obstacle < stretch->obstacles + stretch->count; obstacle++) {
        least = minf(least, distance_to(curve, obstacle->centre) - obstacle->contact);
    }
    return least * vec2_length(stretch->span);
}

/* 1 - 2S / πR², where S is the smaller part that the curve, taken as straight, cuts off a safe
 * disc. */
static float safety_of(const Curve *curve, const Stretch *stretch)
{
    float low = 0;
    float high = 0;
    for (int i = 1; i < CURVE_LINES; i++) {
        low = minf(low, curve->y[i]);
        high = maxf(high, curve->y[i]);
    }
    float safety = 1;
    for (const Obstacle *obstacle = stretch->obstacles;
         obstacle < stretch->obstacles + stretch->count; obstacle++) {
        const bool near =
            obstacle->centre.y > low - obstacle->keep && obstacle->centre.y < high + obstacle->keep;
        const float distance = near ? distance_to(curve, obstacle->centre) : INFINITY;
        if (distance < obstacle->keep) {
            const float share = distance / obstacle->keep;
            safety -= 2 * (acosf(share) - share * sqrtf(1 - square(share))) / PI +
                      (distance < obstacle->contact ? TOUCH_COST : 0);
        }
    }
    for (int i = 1; stretch->fenced && i < CURVE_LINES; i += 2) {
        const float depth = terrain_trespass(
            stretch->terrain, stretch_point(stretch, vec2(curve->x[i], curve->y[i])));
        safety -= depth > 0 ? TOUCH_COST + depth : 0;
    }
    return safety;
}

float curve_fitness(const Genes *genes, const Stretch *stretch, Merit merit)
{
    Curve curve;
    curve_of(&curve, genes);
    const float safety = SAFETY_WEIGHT * safety_of(&curve, stretch);
    if (merit == MERIT_TIME) {
        const Limits limits = stretch->limits;
        const float top = minf(sqrtf(limits.acceleration), limits.speed);
        return TIME_WEIGHT * (1 / top + top / limits.acceleration) / curve_time_s(&curve, stretch) +
               safety;
    }
    return LENGTH_WEIGHT * vec2_length(stretch->span) / curve_length(&curve, stretch) + safety +
           (genes->values[0] <= genes->values[2] ? SMOOTHNESS_WEIGHT : 0);
}

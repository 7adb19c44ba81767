#pragma once

#include "libshared/math/scalar.h"

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 vec2(float x, float y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, float factor)
{
    return vec2(v.x * factor, v.y * factor);
}

/* from + step * amount */
static inline Vec2 vec2_along(Vec2 from, Vec2 step, float amount)
{
    return vec2_add(from, vec2_scale(step, amount));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the left of a. */
static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

/* The direction of v, or +x if it has none. */
static inline Vec2 vec2_unit(Vec2 v)
{
    const float length = vec2_length(v);
    return length > 1e-9f ? vec2_scale(v, 1 / length) : vec2(1, 0);
}

static inline Vec2 vec2_direction(Vec2 from, Vec2 to)
{
    return vec2_unit(vec2_sub(to, from));
}

/* v, shortened if it is longer than `most`. */
static inline Vec2 vec2_limit(Vec2 v, float most)
{
    return vec2_scale(v, minf(1, most / maxf(vec2_length(v), 1e-9f)));
}

/* v, kept inside the box that reaches `half` each way from the origin. */
static inline Vec2 vec2_clamp(Vec2 v, Vec2 half)
{
    return vec2(clampf(v.x, -half.x, half.x), clampf(v.y, -half.y, half.y));
}

static inline Vec2 vec2_snap(Vec2 v, float grid)
{
    return vec2(snap(v.x, grid), snap(v.y, grid));
}

static inline Vec2 vec2_polar(float angle, float length)
{
    return vec2(cosf(angle) * length, sinf(angle) * length);
}

static inline float vec2_angle(Vec2 v)
{
    return atan2f(v.y, v.x);
}

static inline Vec2 vec2_rotate(Vec2 v, float angle)
{
    const Vec2 turn = vec2_polar(angle, 1);
    return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

/* v, turned a quarter to the left. */
static inline Vec2 vec2_left(Vec2 v)
{
    return vec2(-v.y, v.x);
}

/* The point this far from `from` on the way to `to`, or past it. */
static inline Vec2 vec2_towards(Vec2 from, Vec2 to, float distance)
{
    return vec2_along(from, vec2_direction(from, to), distance);
}

/* The angle from a to b, between -π and π. */
static inline float vec2_turn(Vec2 a, Vec2 b)
{
    return atan2f(vec2_cross(a, b), vec2_dot(a, b));
}

/* The point of the segment from `from` to `from + span` that is nearest the origin. */
static inline Vec2 vec2_nearest_approach(Vec2 from, Vec2 span)
{
    const float share = -vec2_dot(from, span) / (vec2_dot(span, span) + 1e-12f);
    return vec2_along(from, span, clampf(share, 0, 1));
}

static inline Vec2 segment_nearest(Vec2 a, Vec2 b, Vec2 point)
{
    return vec2_add(point, vec2_nearest_approach(vec2_sub(a, point), vec2_sub(b, a)));
}

static inline float segment_distance(Vec2 a, Vec2 b, Vec2 point)
{
    return vec2_distance(segment_nearest(a, b, point), point);
}

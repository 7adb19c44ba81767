/* An axis-aligned rectangle. */
#pragma once

#include "libshared/math/vec2.h"

typedef struct {
    Vec2 centre;
    Vec2 half;
} Box;

static inline Box box_between(Vec2 a, Vec2 b)
{
    return (Box){vec2_scale(vec2_add(a, b), 0.5f), {fabsf(a.x - b.x) / 2, fabsf(a.y - b.y) / 2}};
}

static inline Box box_including(Box box, Vec2 point)
{
    const Vec2 low = vec2_sub(box.centre, box.half);
    const Vec2 high = vec2_add(box.centre, box.half);
    return box_between(vec2(minf(low.x, point.x), minf(low.y, point.y)),
                       vec2(maxf(high.x, point.x), maxf(high.y, point.y)));
}

/* Distance to the box's edge; negative inside. */
static inline float box_distance(Box box, Vec2 point)
{
    const float x = fabsf(point.x - box.centre.x) - box.half.x;
    const float y = fabsf(point.y - box.centre.y) - box.half.y;
    return vec2_length(vec2(maxf(x, 0), maxf(y, 0))) + minf(maxf(x, y), 0);
}

/* Whether a segment meets the box, with its sides moved out by `gap`. */
static inline bool box_is_crossed(Box box, Vec2 from, Vec2 to, float gap)
{
    const Vec2 half = vec2_scale(vec2_sub(to, from), 0.5f);
    const Vec2 middle = vec2_sub(vec2_add(from, half), box.centre);
    const Vec2 reach = {box.half.x + gap, box.half.y + gap};
    return fabsf(middle.x) < reach.x + fabsf(half.x) && fabsf(middle.y) < reach.y + fabsf(half.y) &&
           fabsf(vec2_cross(half, middle)) <= reach.x * fabsf(half.y) + reach.y * fabsf(half.x);
}

/* The nearest point that is at least `gap` outside the box. */
static inline Vec2 box_push_out(Box box, Vec2 point, float gap)
{
    const float distance = box_distance(box, point);
    if (distance >= gap) {
        return point;
    }
    const Vec2 offset = vec2_sub(point, box.centre);
    if (distance > 1e-6f) {
        return vec2_along(point, vec2_direction(vec2_clamp(offset, box.half), offset),
                          gap - distance);
    }
    if (box.half.x - fabsf(offset.x) < box.half.y - fabsf(offset.y)) {
        return vec2(box.centre.x + copysignf(box.half.x + gap, offset.x), point.y);
    }
    return vec2(point.x, box.centre.y + copysignf(box.half.y + gap, offset.y));
}

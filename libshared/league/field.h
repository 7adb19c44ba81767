/* The field's shapes, in our frame. */
#pragma once

#include "libshared/math/box.h"
#include "schemas/frames.h"

/* The sign of x at each end. */
#define OUR_END (-1.0f)
#define THEIR_END 1.0f

/* Robots are planned to keep this far from a wall, for their tracking error. */
#define WALL_GAP 0.06f
/* Cameras may show a wall this far from where the geometry has it. */
#define WALL_DOUBT 0.02f

/* The rule book's field. Venues differ: the real one comes from the cameras' geometry. */
Field field_of(Division division);

static inline Vec2 field_goal(const Field *field, float end)
{
    return vec2(end * field->half_size.x, 0);
}

static inline Box field_defense_area(const Field *field, float end)
{
    return box_between(
        vec2(end * (field->half_size.x - field->area_depth), -field->area_half_width),
        vec2(end * field->half_size.x, field->area_half_width));
}

/* Where the bisector of the angle that our posts make from a point meets the goal line. */
static inline Vec2 field_bisector_foot(const Field *field, Vec2 from)
{
    const float to_left = vec2_distance(from, vec2(-field->half_size.x, field->goal_half_width));
    const float to_right = vec2_distance(from, vec2(-field->half_size.x, -field->goal_half_width));
    return vec2(-field->half_size.x,
                field->goal_half_width * (to_right - to_left) / (to_right + to_left));
}

/* Whether a point is inside the lines, or no more than `slack` outside. */
static inline bool field_contains(const Field *field, Vec2 point, float slack)
{
    return fabsf(point.x) <= field->half_size.x + slack &&
           fabsf(point.y) <= field->half_size.y + slack;
}

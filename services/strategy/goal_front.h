#pragma once

#include "libshared/league/field.h"

/* The point just outside our defense area that guards the goal against a shot from `from`, moved
 * `aside` metres to the left as the goal sees it. */
Vec2 wall_point(const Field *field, Vec2 from, float aside);

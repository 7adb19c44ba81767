#include "services/strategy/goal_front.h"

#include "libshared/physics/robot.h"

#define ROOM (ROBOT_RADIUS + 0.03f)

Vec2 wall_point(const Field *field, Vec2 from, float aside)
{
    const Vec2 foot = field_bisector_foot(field, from);
    Vec2 out = vec2_direction(foot, from);
    out = vec2_unit(vec2(maxf(out.x, 0.08f), out.y));
    const Vec2 start = vec2_along(foot, vec2_left(out), aside);
    const float to_front = (field->area_depth + ROOM - (start.x - foot.x)) / out.x;
    const float to_side =
        (field->area_half_width + ROOM - copysignf(1, out.y) * start.y) / maxf(fabsf(out.y), 1e-3f);
    return vec2_along(start, out, minf(to_front, to_side));
}

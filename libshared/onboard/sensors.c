#include "libshared/onboard/sensors.h"

/* The cosine of the greatest slant, from square on, at which a wall still echoes: 55 degrees. */
#define LEAST_SQUARENESS 0.57f

Beam sonar_beam(const OnboardParams *params, uint32_t sonar, const RobotState *robot)
{
    const Vec2 mount = {params->sonar_x[sonar], params->sonar_y[sonar]};
    return (Beam){vec2_add(robot->position, vec2_rotate(mount, robot->heading)),
                  vec2_polar(robot->heading + params->sonar_angles[sonar] * PI / 180, 1)};
}

/* Narrows the span of shares along a segment to where it is on the inner side of a cone's edge. */
static void clip(Vec2 *span, Vec2 start, Vec2 step, Vec2 inwards)
{
    const float first = vec2_dot(start, inwards);
    const float rise = vec2_dot(step, inwards);
    if (rise > 0) {
        span->x = maxf(span->x, -first / rise);
    } else if (rise < 0) {
        span->y = minf(span->y, -first / rise);
    } else if (first < 0) {
        span->y = -1;
    }
}

Reflection sonar_reflect(Beam beam, float cone, const Wall *walls, size_t count)
{
    const Vec2 from_left = vec2_rotate(beam.axis, cone / 2 - PI / 2);
    const Vec2 from_right = vec2_rotate(beam.axis, PI / 2 - cone / 2);
    Reflection nearest = {INFINITY};
    for (const Wall *wall = walls; wall < walls + count; wall++) {
        const Vec2 start = vec2_sub(wall->from, beam.from);
        const Vec2 step = vec2_sub(wall->to, wall->from);
        Vec2 span = {0, 1};
        clip(&span, start, step, from_left);
        clip(&span, start, step, from_right);
        if (span.x > span.y) {
            continue;
        }
        const float foot = -vec2_dot(start, step) / (vec2_dot(step, step) + 1e-12f);
        const float share = clampf(foot, span.x, span.y);
        const Vec2 point = vec2_along(start, step, share);
        const bool is_end = share == 0 || share == 1;
        if (vec2_length(point) < nearest.range &&
            (is_end || fabsf(vec2_cross(vec2_unit(step), vec2_unit(point))) > LEAST_SQUARENESS)) {
            nearest = (Reflection){vec2_length(point), vec2_unit(point), !is_end && share == foot};
        }
    }
    return nearest;
}

float lens_cover(const OnboardParams *params, Lens lens, float range, float bearing)
{
    const bool pans = lens == LENS_PANNING;
    if (params->cameras <= lens || (pans && range < params->blind_range)) {
        return -1;
    }
    return 1 - 2 * fabsf(angle_wrap(bearing)) / (pans ? params->pan_view : params->fixed_view);
}

Vec2 post_position(const Field *field, Thing post)
{
    const float end = post <= THING_THEIR_RIGHT_POST ? 1 : -1;
    const float left = post == THING_THEIR_LEFT_POST || post == THING_OUR_LEFT_POST ? 1 : -1;
    return vec2(end * field->half_size.x, end * left * field->goal_half_width);
}

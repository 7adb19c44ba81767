#include "services/world/onboard/stretch.h"

#define LONG_ENOUGH 0.9f
/* A corner passes for a wall while it is in the cone: for under this share of its range. */
#define CORNER_LASTS 0.9f
#define LEAST_STEP 0.1f
#define LONGEST_STEP 0.6f
#define FARTHEST 2.5f
/* The sonar stays this square to the wall, in radians. */
#define SQUARE 0.2f
#define ROUGHNESS 0.02f

/* The least-squares slope of the points against the sonar's first axis, if they lie on a line. */
static bool fit(const WallStretch *stretch, float *slope, float *doubt)
{
    const Vec2 along = vec2_left(stretch->axis);
    Vec2 middle = {0};
    for (int i = 0; i < stretch->count; i++) {
        middle = vec2_along(middle, vec2_sub(stretch->points[i], middle), 1 / (float)(i + 1));
    }
    float xx = 0;
    float xy = 0;
    float yy = 0;
    for (int i = 0; i < stretch->count; i++) {
        const Vec2 offset = vec2_sub(stretch->points[i], middle);
        xx += square(vec2_dot(along, offset));
        xy += vec2_dot(along, offset) * vec2_cross(along, offset);
        yy += square(vec2_cross(along, offset));
    }
    *slope = xy / (xx + 1e-6f);
    *doubt = ROUGHNESS / sqrtf(xx + 1e-6f);
    return fabsf(*slope) < SQUARE &&
           yy - *slope * xy < square(ROUGHNESS) * (float)(stretch->count - 2);
}

bool wall_stretch_add(WallStretch *stretch, Beam beam, float range, float *direction, float *doubt)
{
    const Vec2 point = vec2_along(beam.from, beam.axis, minf(range, FARTHEST));
    const float step = vec2_distance(point, stretch->last);
    if (range >= FARTHEST || step > LONGEST_STEP || stretch->count == STRETCH_POINTS ||
        fabsf(vec2_turn(stretch->axis, beam.axis)) > SQUARE) {
        stretch->count = 0;
    }
    if (range >= FARTHEST || (stretch->count > 0 && step < LEAST_STEP)) {
        return false;
    }
    stretch->axis = stretch->count ? stretch->axis : beam.axis;
    stretch->points[stretch->count++] = stretch->last = point;
    if (stretch->count < 4 ||
        vec2_distance(point, stretch->points[0]) < maxf(LONG_ENOUGH, CORNER_LASTS * range)) {
        return false;
    }
    float slope = 0;
    const bool straight = fit(stretch, &slope, doubt);
    *direction = vec2_angle(vec2_left(stretch->axis)) + atanf(slope);
    stretch->count = 0;
    return straight;
}

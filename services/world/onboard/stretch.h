/* Finds straight walls in what a side sonar hears as the robot drives past. Without a map they are
 * the only check on its heading: most walls of a building are parallel or square to each other. */
#pragma once

#include "libshared/onboard/sensors.h"

constexpr int STRETCH_POINTS = 16;

typedef struct {
    Vec2 points[STRETCH_POINTS];
    int count;
    Vec2 last, axis;
} WallStretch;

/* Takes an echo. Returns whether that completes a straight stretch, and then gives its direction
 * and the standard deviation of that. */
bool wall_stretch_add(WallStretch *stretch, Beam beam, float range, float *direction, float *doubt);

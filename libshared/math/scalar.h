#pragma once

#include <math.h>

#define PI 3.14159265358979f

/* Unlike fminf and fmaxf these are one instruction, and vectorise. */
static inline float minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float maxf(float a, float b)
{
    return a > b ? a : b;
}

static inline float clampf(float value, float least, float most)
{
    return minf(maxf(value, least), most);
}

static inline float square(float value)
{
    return value * value;
}

/* 0 at `from` and before, 1 at `to` and beyond, and a straight line between. */
static inline float ramp(float value, float from, float to)
{
    return clampf((value - from) / (to - from), 0, 1);
}

/* The nearest multiple of a power of two. Noise in the last digits is most of what a recording
 * would hold, so outputs drop the digits that mean nothing. */
static inline float snap(float value, float grid)
{
    const float rounder = 0x1.8p23f * grid;
    return value + rounder - rounder;
}

/* The same angle, between -π and π. */
static inline float angle_wrap(float angle)
{
    return angle - 2 * PI * floorf(angle / (2 * PI) + 0.5f);
}

/* Time is CLOCK_MONOTONIC in nanoseconds; spans that physics uses are float seconds. */
#pragma once

#include <stdint.h>

typedef int64_t Nanos;

#define MILLISECOND ((Nanos)1000000)
#define SECOND (1000 * MILLISECOND)

static inline float seconds(Nanos span)
{
    return (float)span * 1e-9f;
}

static inline Nanos nanos(float span_s)
{
    return (Nanos)((double)span_s * 1e9);
}

static inline Nanos earlier(Nanos a, Nanos b)
{
    return a < b ? a : b;
}

static inline Nanos later(Nanos a, Nanos b)
{
    return a > b ? a : b;
}

/* Percentiles of recent latencies, in fixed memory and to within 3%. */
#pragma once

#include "schemas/frames.h"

constexpr int LATENCY_BINS = 320;

typedef struct {
    /* The window being filled, and the one before. */
    uint32_t bins[2][LATENCY_BINS];
    Nanos window_ends_ns;
} LatencyMeter;

void latency_add(LatencyMeter *meter, Nanos latency);

/* Zero while there are no recent samples. */
Latency latency_read(LatencyMeter *meter, Nanos now);

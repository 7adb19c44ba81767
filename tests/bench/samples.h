/* Measurements, and their percentiles. */
#pragma once

#include <stddef.h>

enum {
    MAX_SAMPLES = 1 << 18
};

typedef struct {
    size_t count;
    double values[MAX_SAMPLES];
} Samples;

/* Past MAX_SAMPLES, values are dropped. */
void samples_add(Samples *samples, double value);

/* 50 is the median, and 100 the greatest. NaN if there are none. */
double samples_percentile(Samples *samples, double percent);

double samples_mean(const Samples *samples);

/* Measurements, and their percentiles. */
#pragma once

#include <stddef.h>

constexpr int MAX_SAMPLES = 1 << 18;

typedef struct {
    size_t count;
    double values[MAX_SAMPLES];
} Samples;

/* Past MAX_SAMPLES, values are dropped. */
void samples_add(Samples *samples, double value);

/* 50 is the median, and 100 the greatest. NaN if there are none. */
double samples_percentile(Samples *samples, double percent);

/* A row of a Markdown table: the median, 99th percentile and greatest, and how many there are. */
void samples_print(Samples *samples, const char *what, const char *unit);

double samples_mean(const Samples *samples);

#include "tests/bench/samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void samples_add(Samples *samples, double value)
{
    if (samples->count < MAX_SAMPLES) {
        samples->values[samples->count++] = value;
    }
}

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double samples_percentile(Samples *samples, double percent)
{
    if (samples->count == 0) {
        return (double)NAN;
    }
    qsort(samples->values, samples->count, sizeof(double), compare);
    const size_t rank = (size_t)(percent / 100 * (double)samples->count);
    return samples->values[rank < samples->count ? rank : samples->count - 1];
}

void samples_print(Samples *samples, const char *what, const char *unit)
{
    const int decimals = samples_percentile(samples, 50) < 100;
    printf("| %s, median / p99 / greatest of %zu | %.*f / %.*f / %.*f %s |\n", what, samples->count,
           decimals, samples_percentile(samples, 50), decimals, samples_percentile(samples, 99),
           decimals, samples_percentile(samples, 100), unit);
}

double samples_mean(const Samples *samples)
{
    double sum = 0;
    for (size_t i = 0; i < samples->count; i++) {
        sum += samples->values[i];
    }
    return sum / (double)samples->count;
}

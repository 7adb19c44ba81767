#include "libshared/math/median.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float median_of(float *values, size_t count)
{
    qsort(values, count, sizeof(float), ascending);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

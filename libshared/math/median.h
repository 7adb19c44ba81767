#pragma once

#include <stddef.h>

/* Sorts the values, of which there must be at least one. */
float median_of(float *values, size_t count);

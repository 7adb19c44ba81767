/* Loops over eight values side by side, which the compiler vectorises. */
#pragma once

#include "libshared/math/scalar.h"

constexpr int LANES = 8;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator.
#define EACH_LANE(lane) _Pragma("omp simd") for (int lane = 0; lane < LANES; lane++)

/* Builds a function for AVX2 too, to be chosen at run time. Both give the same bits. */
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORISED
#endif

/* In pairs, so that few comparisons wait for another. */
static inline float lanes_least(const float v[LANES])
{
    return minf(minf(minf(v[0], v[4]), minf(v[1], v[5])), minf(minf(v[2], v[6]), minf(v[3], v[7])));
}

static inline float lanes_most(const float v[LANES])
{
    return maxf(maxf(maxf(v[0], v[4]), maxf(v[1], v[5])), maxf(maxf(v[2], v[6]), maxf(v[3], v[7])));
}

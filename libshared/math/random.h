/* Seeded random numbers (SplitMix64). Any state is valid. */
#pragma once

#include "libshared/math/vec2.h"

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline float random_between(Random *random, float least, float most)
{
    return least + (most - least) * (float)(random_next(random) >> 40) * 0x1p-24f;
}

/* Anywhere in the box that reaches `half` each way from the origin. */
static inline Vec2 random_point(Random *random, Vec2 half)
{
    const float x = random_between(random, -half.x, half.x);
    return vec2(x, random_between(random, -half.y, half.y));
}

static inline bool random_chance(Random *random, float probability)
{
    return random_between(random, 0, 1) < probability;
}

static inline float random_normal(Random *random, float deviation)
{
    const float radius = sqrtf(-2 * logf(1 - random_between(random, 0, 1)));
    return deviation * radius * cosf(random_between(random, 0, 2 * PI));
}

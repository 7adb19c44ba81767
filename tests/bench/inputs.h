/* Fresh files for the commands to work on. Those that are not given a path return one. */
#pragma once

#include "libshared/math/random.h"

/* Crossings of a Division A field among 21 obstacles, of which half move. */
const char *make_scenes(Random *random, int count);

/* A square Moving AI grid, a tenth of it blocked. */
void make_grid(const char *path, Random *random, int side);

/* The official log of a match of `default` against itself. */
const char *make_log(uint32_t seed, int duration_s);

/* A game's result as JSON. */
#pragma once

#include "services/cli/lockstep/bout.h"

#include <cjson/cJSON.h>

typedef struct {
    uint32_t seed;
    Nanos simulated_ns;
    /* False if it was cut off for taking far too long. */
    bool finished;
    Tally tallies[2];
} GameResult;

/* By Team, the member that holds its figures. */
extern const char *const RESULT_COLORS[2];

/* The caller owns the result. */
cJSON *result_json(const GameResult *result, const Contender contenders[2]);

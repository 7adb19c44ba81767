/* A game's result as JSON, and the summary of many. */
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

/* The caller owns the result. */
cJSON *result_json(const GameResult *result, const Contender contenders[2]);

/* Prints each figure's mean and 95% interval, over an array of such results. */
void summary_print(const cJSON *games);

/* Plays games on several cores. */
#pragma once

#include "services/cli/match/result.h"

typedef struct {
    Contender contenders[2];
    uint32_t first_seed, games, jobs;
    bool knockout, swaps_colors;
    /* Only with one game. */
    Tape *tape;
    /* Called in the order of the seeds. */
    void (*on_result)(void *context, const GameResult *result);
    void *context;
} Fixture;

bool fixture_play(const Fixture *fixture, Error *error);

/* Finds the carpet's constants from the run of one flat kick. */
#pragma once

#include "schemas/frames.h"

constexpr int MAX_RUN_SAMPLES = 128;

/* How far the ball had gone, at times counted from the kick. */
typedef struct {
    uint32_t count;
    float time_s[MAX_RUN_SAMPLES];
    float distance[MAX_RUN_SAMPLES];
} Run;

typedef struct {
    float kick_speed;
    float slide_deceleration, roll_deceleration, roll_fraction;
    /* Root mean square, in metres. Infinite if there were too few samples. */
    float residual;
    /* Whether the run had enough of that phase, and made enough sense, to be believed. */
    bool shows_slide, shows_roll;
} KickFit;

KickFit kick_fit(const Run *run);

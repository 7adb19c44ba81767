/* The command delay in force: the configured one, or the one measured in play if that is clearly
 * another. A team that steers by the wrong delay overshoots and crashes. */
#pragma once

#include "services/world/delay.h"

/* Zero is a fresh start. */
typedef struct {
    DelayFit fit;
    /* 0 until it is known. */
    float measured_s;
    /* Added to the configured delay. */
    float extra_s;
    bool differs;
} Lag;

/* Brings the measure and `extra_s` up to date. */
void lag_step(Lag *lag, const RobotParams *params, float elapsed_s);

static inline Nanos lag_delay(const Lag *lag, const RobotParams *params)
{
    return nanos(maxf(params->command_delay_s + lag->extra_s, 0));
}

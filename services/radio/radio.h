/* Tracks the plan against the newest world, and applies the safety gate. */
#pragma once

#include "schemas/frames.h"

#define RADIO_TICK (10 * MILLISECOND)

typedef struct {
    const PlanFrame *plan;
    const WorldFrame *world;
    const RefereeFrame *referee;
    const StopFrame *stop;
    const ParamsFrame *settings;
} RadioInput;

/* Replaces the last commands, which are the step's only memory. Every robot that has ever been
 * addressed goes on being addressed, so none is left with a command to move. */
void radio_step(CommandsFrame *commands, const RadioInput *in, Nanos now);

/* Turns the commands into stops. */
void radio_stop_all(CommandsFrame *commands, Gate reason, Nanos now);

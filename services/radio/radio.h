/* Tracks the plan against the newest world, and applies the safety gate. */
#pragma once

#include "services/radio/backends/backend.h"
#include "services/radio/tracking.h"

typedef struct {
    const PlanFrame *plan;
    const WorldFrame *world;
    const RefereeFrame *referee;
    const StopFrame *stop;
    const ParamsFrame *settings;
} RadioInput;

/* Zero is a fresh start. */
typedef struct {
    CommandsFrame commands;
    Trim trims[MAX_ROBOTS];
} Radio;

/* Replaces radio->commands. Every robot that has ever been
 * addressed goes on being addressed, so none is left with a command to move. */
void radio_step(Radio *radio, const RadioInput *in, Nanos now);

/* Turns the commands into stops. */
void radio_stop_all(CommandsFrame *commands, Gate reason, Nanos now);

/* The feedback law for one axis: PID, pure fuzzy, or PID with gains that fuzzy rules tune. */
#pragma once

#include "schemas/frames.h"

typedef struct {
    float proportional, integral, derivative;
    /* The error and rate that count as large. */
    float large_error, large_rate;
    /* The most that the integral may add. */
    float most_learned;
} Gains;

/* Returns the velocity to add. `learned` is the integral term, which is its only memory. */
float controller_step(Control control, const Gains *gains, float *learned, float error, float rate,
                      float step_s);

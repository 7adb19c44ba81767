/* What `dugout plan` prints: a line of JSON for each trial, or a row for each planner. */
#pragma once

#include "services/cli/plan/trial.h"

#include <cjson/cJSON.h>

typedef struct {
    Method method;
    int trials, arrived, collided, unreachable;
    /* Sums, over the trials that arrived. */
    double length, arrival_s;
    /* Sums over the searches of a map: length over the optimal, and iterations until it was found.
     */
    double searches, excess, iterations;
    double calls, cpu_us, slowest_us;
} Standing;

const char *method_name(Method method);

/* `name` may be empty. */
void trial_print(const Trial *trial, double id, const char *name, Method method);

void standing_add(Standing *standing, const Trial *trial);
void standings_print(const Standing *standings, int count);

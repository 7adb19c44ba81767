/* What `dugout run` was asked for, checked before anything starts. */
#pragma once

#include "schemas/frames.h"

typedef struct {
    const char *instance;
    const char *strategy;
    Params params;
    /* A game log, or NULL. */
    const char *replay;
    /* The simulator and its opponent; and with `only_simulate`, none of our own processes. */
    bool simulate, only_simulate;
    const char *opponent_strategy;
    Params opponent_params;
    /* How long to run; infinite by default. */
    double duration_s;
} Setup;

/* Exits, saying why, if the command line or the config is wrong. */
Setup setup_parse(int argc, char **argv);

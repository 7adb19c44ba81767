/* What is to happen when a strategy dies. Under systemd and under `dugout run` it is the same. */
#pragma once

#include "schemas/frames.h"

typedef struct {
    /* It is still in charge, so start it again after `pause`. */
    bool restart;
    Nanos pause;
    /* If not empty, it has handed charge back to this seat, which may need starting. */
    Name heir;
    bool start_heir;
} Succession;

/* Hands charge back, if that is due, and says what the manager must do. */
Succession succession_after_death(const char *instance, const char *seat);

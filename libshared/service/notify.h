/* Tells systemd of readiness, status and life, without ever waiting for it. Does nothing when
 * systemd did not start this process. */
#pragma once

#include "schemas/frames.h"

void notify_start(void);

void notify_ready(void);

/* Sets the status line, and feeds the watchdog, whose time then runs from the end of `hang_limit`.
 * A limit of 0 turns it off. */
void notify_alive(const HealthFrame *health, Nanos hang_limit);

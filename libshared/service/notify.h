/* Tells systemd of readiness, status and life, without ever waiting for it. Does nothing when
 * systemd did not start this process. */
#pragma once

#include "schemas/frames.h"

void notify_start(void);

void notify_ready(void);

/* Feeds the watchdog, or with `watched` false turns it off, and sets the status line. */
void notify_alive(const HealthFrame *health, bool watched);

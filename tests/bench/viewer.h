/* Asks of the console what its page does. */
#pragma once

#include "tests/support/rig.h"

uint32_t console_port(const Rig *rig);

/* -1 if nothing listens there. */
int viewer_connect(uint32_t port);

/* One picture: the newest, or in a replay the one at this time. */
void viewer_fetch(int fd, double at_s);

/* A process that fetches one at each refresh of a screen. */
pid_t viewer_start(uint32_t port);
void viewer_end(pid_t viewer);

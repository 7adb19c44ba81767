/* The strategies under `dugout run`: what the units and their hook do under systemd. */
#pragma once

#include "services/cli/run/supervisor.h"
#include "services/cli/swap/manager.h"

#include <sys/socket.h>

typedef struct {
    Supervisor *supervisor;
    const char *instance;
    int fd;
    /* The last `dugout swap`, which is told if its strategy ends. */
    struct sockaddr_un asker;
    socklen_t asker_size;
    Name asked_seat;
} Lineup;

bool lineup_open(Lineup *lineup, Error *error);

/* Carries out any requests that are waiting. */
void lineup_serve(Lineup *lineup);

/* Decides what follows a strategy's end. Returns whether it is to be restarted. */
bool lineup_strategy_ended(Lineup *lineup, Child *child, int status);

/* The simulator's sockets to one team's stack. */
#pragma once

#include "libshared/base/error.h"
#include "services/simulator/simulator.h"

typedef struct {
    int fd;
    Team team;
    Endpoint vision, referee;
} Station;

/* Listens where the stack with these parameters sends. Refuses any address but loopback. */
bool station_open(Station *station, const Params *params, Error *error);

void station_send(const Station *station, const Packet *packet, RecordType type);

/* Answers one waiting command packet, and leaves in `verdict` what became of it. False if none. */
bool station_serve(const Station *station, Simulator *simulator, const SimulatorParams *params,
                   Packet *packet, Verdict *verdict);

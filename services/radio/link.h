/* The way to the robots: a backend, and the socket or serial port that it speaks over. */
#pragma once

#include "libshared/base/error.h"
#include "services/radio/backends/backend.h"

typedef enum {
    CARRIER_UDP,
    CARRIER_SERIAL,
    CARRIER_TCP
} Carrier;

/* Everything that decides which robots hear us. */
typedef struct {
    Protocol protocol;
    Carrier carrier;
    Team team;
    Endpoint address;
    uint32_t channel;
    Line device;
} Destination;

typedef struct {
    Destination destination;
    /* Negative while the link is down. */
    int fd;
    /* To vision, for a robot that reports its own sensors; negative until one does. */
    int relay_fd;
    Dialogue dialogue;
    /* When the next transmission may go, and when it must. */
    Nanos free_ns, due_ns;
    Packet packet;
    Arena arena;
} Link;

Destination destination_of(const RadioParams *params, Team team);

/* A link that is down. */
void link_begin(Link *link, Destination destination);

bool link_open(Link *link, Error *error);
void link_close(Link *link);

/* Sends one transmission, and sets commands->linked. A device that has gone takes the link down. */
bool link_transmit(Link *link, const Params *params, CommandsFrame *commands, Error *error);

/* Stores the replies that are waiting in the commands' feedback. Odometry and sonar go on to
 * vision, as a robot's own detector would send them. */
void link_collect(Link *link, const Params *params, CommandsFrame *commands, PacketCounts *counts);

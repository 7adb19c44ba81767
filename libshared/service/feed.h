/* Where an input service's packets come from: the network, or a game log played in real time. */
#pragma once

#include "libshared/league/game_log.h"
#include "libshared/service/service.h"

typedef struct {
    Service *service;
    RecordType type;
    /* Points into the service's parameters, so the feed follows a change. */
    const Endpoint *address;
    Packet packet;

    Writer *packets_ring;
    /* The packets are not the league's, so they stay out of the game log. */
    bool is_unofficial;
    int fd;
    Endpoint listening;
    /* It could not join on every interface. */
    bool crowded;
    Nanos next_check_ns, heard_ns;
    GameLog log;
    Nanos log_start_ns;
    /* `packet` has been read from the log, and waits for its time. */
    bool cued;
    uint32_t taken_since_wait;
} Feed;

/* Parses the command line, starts the service, and opens its source. Set type and address first. */
void feed_start(Feed *feed, Service *service, const ServiceSpec *spec, int argc, char **argv);

/* Waits as service_wait does. Also false at the end of a log. */
bool feed_wait(Feed *feed);

/* Whether another packet has been stored in feed->packet. */
bool feed_next(Feed *feed);

/* Counts what became of that packet, and passes an accepted one to the recorder. */
void feed_count(Feed *feed, Verdict verdict);

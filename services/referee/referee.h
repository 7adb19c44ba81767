/* Turns the game controller's packets into a frame. */
#pragma once

#include "libshared/league/wire.h"

typedef struct {
    /* The last accepted packet. It also remembers the command before, which no packet repeats. */
    RefereeFrame frame;
    uint64_t last_sent_us;
    /* The last two packets came from one socket. */
    bool source_is_steady;
    Arena arena;
} Referee;

/* A packet that is not accepted changes nothing. */
Verdict referee_step(Referee *referee, const Packet *packet, Nanos now);

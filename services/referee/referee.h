/* Turns the game controller's packets into a frame. */
#pragma once

#include "libshared/league/wire.h"
#include "libshared/net/senders.h"

typedef struct {
    /* The last accepted packet. It also remembers the command before, which no packet repeats. */
    RefereeFrame frame;
    uint64_t last_sent_us;
    /* The last two packets came from one socket. */
    bool source_is_steady;
    Senders senders;
    /* A controller that shows this name is preferred. */
    Name our_name;
    Arena arena;
} Referee;

/* Takes in which controller the parameters ask for. */
void referee_configure(Referee *referee, const Params *params);

/* A packet that is not accepted changes nothing. */
Verdict referee_step(Referee *referee, const Packet *packet, Nanos now);

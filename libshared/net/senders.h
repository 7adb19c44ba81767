/* Whose packets count, where a second camera system or game controller may be on the network. */
#pragma once

#include "libshared/net/endpoint.h"

typedef struct {
    Endpoint source;
    /* When it first and last spoke against our own sender, and when it was last heard at all. */
    Nanos since_ns, clashed_ns, heard_ns;
} Rival;

/* Zero admits anyone, and knows no rivals. */
typedef struct {
    Endpoint chosen[MAX_SENDERS];
    uint32_t chosen_count;
    Rival rivals[MAX_SENDERS];
} Senders;

/* While ours has been silent for less than this, a rival cannot take its place. */
#define RIVAL_WAITS (60 * SECOND)

/* Admits only these hosts, or any if there are none. A change forgets the rivals. */
void senders_choose(Senders *senders, const Endpoint *hosts, uint32_t count);

bool senders_admit(const Senders *senders, Endpoint source);

/* Notes a packet that came while our own sender was speaking too. */
void senders_note_clash(Senders *senders, Endpoint source, Nanos now);

/* Whether a packet is from a rival. One that was only briefly so, as ours is when it restarts, is
 * soon forgiven; any other stays one until it falls silent. */
bool senders_hear_rival(Senders *senders, Endpoint source, Nanos now);

void senders_forgive(Senders *senders, Endpoint source);

/* A run of packets in one string of bytes, for the fuzzers. Each packet is a tag, a wait and its
 * bytes, and ends with a separator, so that a change to one leaves the others whole. */
#pragma once

#include "libshared/net/packet.h"

typedef struct {
    const uint8_t *rest;
    size_t left;
    /* The packet last taken, and its tag, which means what the fuzzer likes. */
    Packet packet;
    uint8_t tag;
} Episode;

typedef struct {
    size_t size;
    uint8_t bytes[8192];
} EpisodeDraft;

/* Time starts here, since steps take zero for "never". */
#define EPISODE_START (100 * SECOND)

void episode_begin(Episode *episode, const uint8_t *bytes, size_t size);

/* The tag's two highest bits choose one of four senders. Waits run from none to over a minute. */
bool episode_next(Episode *episode);

/* The wait must be under 200 ms. */
void episode_add(EpisodeDraft *draft, uint8_t tag, uint8_t wait_ms, const Packet *packet);

#pragma once

#include "schemas/frames.h"

#include <stddef.h>

/* Twice the game controller's own limit, and eight times a crowded camera frame. */
constexpr int MAX_PACKET = 16384;

/* A datagram. If it was longer than MAX_PACKET, `size` says so and only the start is kept. */
typedef struct {
    Nanos arrival_ns;
    Endpoint source;
    size_t size;
    uint8_t bytes[MAX_PACKET];
} Packet;

typedef enum {
    PACKET_ACCEPTED,
    PACKET_REPEATED,
    PACKET_MALFORMED,
    PACKET_OVERSIZED,
    PACKET_INVALID,
    PACKET_UNKNOWN,
    PACKET_RIVAL,
    /* Past flood.h's rate. It is counted with the repeats, since a newer one takes its place. */
    PACKET_EXCESS,
} Verdict;

static inline void packet_count(PacketCounts *counts, Verdict verdict)
{
    counts->accepted += verdict == PACKET_ACCEPTED;
    counts->repeated += verdict == PACKET_REPEATED || verdict == PACKET_EXCESS;
    counts->malformed += verdict == PACKET_MALFORMED;
    counts->oversized += verdict == PACKET_OVERSIZED;
    counts->invalid += verdict == PACKET_INVALID;
    counts->unknown += verdict == PACKET_UNKNOWN;
    counts->rival += verdict == PACKET_RIVAL;
}

/* Packets dropped for being bad, which repeats and rivals are not. */
static inline uint32_t packets_refused(const PacketCounts *counts)
{
    return counts->malformed + counts->oversized + counts->invalid + counts->unknown;
}

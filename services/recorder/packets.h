/* Puts the pieces in the packet rings together again, as records of the official game log. */
#pragma once

#include "libshared/league/game_log.h"

typedef struct {
    RecordType type;
    Packet packet;
    size_t filled;
} Assembly;

/* Returns whether the piece has completed assembly->packet. One with a piece missing is dropped. */
bool assembly_add(Assembly *assembly, const PacketFrame *piece);

/* The world as the league's tracked-vision packets, which autorefs and viewers read. */
#pragma once

#include "libshared/net/packet.h"
#include "schemas/frames.h"

/* `unix_ahead` is Unix time minus ours. */
void tracked_encode(const WorldFrame *world, const char *uuid, Nanos unix_ahead, Packet *packet);

#include "services/recorder/packets.h"

#include <string.h>

bool assembly_add(Assembly *assembly, const PacketFrame *piece)
{
    Packet *packet = &assembly->packet;
    if (piece->offset == 0) {
        assembly->filled = 0;
        packet->size = piece->size;
        packet->arrival_ns = piece->stamp.arrival_ns;
    }
    if (piece->offset != assembly->filled || piece->stamp.arrival_ns != packet->arrival_ns ||
        packet->size > MAX_PACKET || assembly->filled >= packet->size) {
        return false;
    }
    const size_t left = packet->size - assembly->filled;
    const size_t length = left < sizeof piece->words ? left : sizeof piece->words;
    memcpy(packet->bytes + assembly->filled, piece->words, length);
    assembly->filled += length;
    return assembly->filled == packet->size;
}

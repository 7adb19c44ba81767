#include "libshared/league/wire.h"

#include <assert.h>

static void *arena_take(void *context, size_t size)
{
    Arena *arena = context;
    const size_t start = arena->used;
    arena->used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    return arena->used <= sizeof arena->bytes ? arena->bytes + start : NULL;
}

static void arena_keep(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

const void *wire_unpack(Arena *arena, const ProtobufCMessageDescriptor *descriptor,
                        const Packet *packet, Verdict *verdict)
{
    if (packet->size > MAX_PACKET) {
        *verdict = PACKET_OVERSIZED;
        return NULL;
    }
    arena->used = 0;
    ProtobufCAllocator allocator = {arena_take, arena_keep, arena};
    const void *message =
        protobuf_c_message_unpack(descriptor, &allocator, packet->size, packet->bytes);
    if (!message) {
        *verdict = arena->used > sizeof arena->bytes ? PACKET_OVERSIZED : PACKET_MALFORMED;
    }
    return message;
}

void wire_pack(const ProtobufCMessage *message, Packet *packet)
{
    assert(protobuf_c_message_get_packed_size(message) <= MAX_PACKET);
    packet->size = protobuf_c_message_pack(message, packet->bytes);
}

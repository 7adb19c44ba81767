/* Protobuf without the heap. */
#pragma once

#include "libshared/net/packet.h"

#include <protobuf-c/protobuf-c.h>

/* The league's units. */
#define MILLIMETRES 1000.0f
#define MICROSECONDS 1e6

/* Room for the largest honest packet; one that needs more is refused as oversized. */
typedef struct {
    size_t used;
    alignas(max_align_t) uint8_t bytes[128 * 1024];
} Arena;

/* The message lives in the arena until the next call. NULL comes with the reason in `verdict`. */
const void *wire_unpack(Arena *arena, const ProtobufCMessageDescriptor *descriptor,
                        const Packet *packet, Verdict *verdict);

/* Fills the packet's bytes and size. */
void wire_pack(const ProtobufCMessage *message, Packet *packet);

/* Sets an optional field. */
#define WIRE_SET(message, field, value) ((message).has_##field = true, (message).field = (value))

/* A float from the wire may be anything. Both are false for NaN. */
static inline bool is_within(float value, float least, float most)
{
    return value >= least && value <= most;
}

/* No field comes near 50 m. */
static inline bool is_near_field(float x_mm, float y_mm)
{
    return fabsf(x_mm) < 50 * MILLIMETRES && fabsf(y_mm) < 50 * MILLIMETRES;
}

/* Where a league simulator listens. */
constexpr int SIMULATOR_CONTROL_PORT = 10300;
constexpr int BLUE_CONTROL_PORT = 10301;
constexpr int YELLOW_CONTROL_PORT = 10302;

/* A colour as the league numbers it. */
static inline uint32_t wire_color(Team team)
{
    return team == TEAM_YELLOW ? 1 : 2;
}

/* Builds protobuf by hand from the league's field numbers, so that tests do not share a mistake
 * with our .proto files. */
#pragma once

#include "libshared/net/packet.h"

typedef struct {
    size_t size;
    uint8_t bytes[4096];
} Bytes;

void put_varint(Bytes *out, uint32_t field, uint64_t value);
void put_float(Bytes *out, uint32_t field, float value);
void put_double(Bytes *out, uint32_t field, double value);
void put_text(Bytes *out, uint32_t field, const char *text);
void put_message(Bytes *out, uint32_t field, const Bytes *message);

/* A camera frame with nothing in it yet. Positions that follow are in metres. */
Bytes camera_frame(uint32_t camera, double captured_s);
void put_ball(Bytes *frame, Vec2 position);
void put_robot(Bytes *frame, Team team, uint32_t id, Vec2 position, float heading);

/* A referee message, with blue's keeper 3 and blue on the positive half. */
Bytes referee_message(uint64_t sent_us, uint32_t command, uint32_t counter, const char *blue_name);

/* The message as a packet, inside the given field of a wrapper unless that is 0. It is valid until
 * the next call. */
Packet *packet_of(const Bytes *message, uint32_t wrapper_field, Nanos arrival);

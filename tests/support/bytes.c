#include "tests/support/bytes.h"

#include <assert.h>
#include <string.h>

constexpr int VARINT = 0;
constexpr int FIXED64 = 1;
constexpr int SIZED = 2;
constexpr int FIXED32 = 5;

static void put_raw(Bytes *out, const void *bytes, size_t size)
{
    assert(out->size + size <= sizeof out->bytes);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_number(Bytes *out, uint64_t value)
{
    do {
        const uint8_t byte = (uint8_t)((value & 127) | (value > 127 ? 128 : 0));
        put_raw(out, &byte, 1);
    } while (value >>= 7);
}

static void put_field(Bytes *out, uint32_t field, uint32_t kind, const void *bytes, size_t size)
{
    put_number(out, field << 3 | kind);
    if (kind == SIZED) {
        put_number(out, size);
    }
    put_raw(out, bytes, size);
}

void put_varint(Bytes *out, uint32_t field, uint64_t value)
{
    put_number(out, field << 3 | VARINT);
    put_number(out, value);
}

void put_float(Bytes *out, uint32_t field, float value)
{
    put_field(out, field, FIXED32, &value, sizeof value);
}

void put_double(Bytes *out, uint32_t field, double value)
{
    put_field(out, field, FIXED64, &value, sizeof value);
}

void put_text(Bytes *out, uint32_t field, const char *text)
{
    put_field(out, field, SIZED, text, strlen(text));
}

void put_message(Bytes *out, uint32_t field, const Bytes *message)
{
    put_field(out, field, SIZED, message->bytes, message->size);
}

Bytes camera_frame(uint32_t camera, double captured_s)
{
    Bytes frame = {0};
    put_varint(&frame, 1, 1);
    put_double(&frame, 2, captured_s);
    put_double(&frame, 3, captured_s + 0.01);
    put_varint(&frame, 4, camera);
    return frame;
}

static Bytes sighting(Vec2 position)
{
    Bytes seen = {0};
    put_float(&seen, 1, 0.9f);
    put_float(&seen, 3, position.x * 1000);
    put_float(&seen, 4, position.y * 1000);
    return seen;
}

void put_ball(Bytes *frame, Vec2 position)
{
    const Bytes ball = sighting(position);
    put_message(frame, 5, &ball);
}

void put_robot(Bytes *frame, Team team, uint32_t id, Vec2 position, float heading)
{
    Bytes robot = sighting(position);
    put_varint(&robot, 2, id);
    put_float(&robot, 5, heading);
    put_message(frame, team == TEAM_YELLOW ? 6 : 7, &robot);
}

Bytes referee_message(uint64_t sent_us, uint32_t command, uint32_t counter, const char *blue_name)
{
    Bytes message = {0};
    Bytes team = {0};
    put_varint(&message, 1, sent_us);
    put_varint(&message, 2, 1);
    put_varint(&message, 4, command);
    put_varint(&message, 5, counter);
    put_message(&message, 7, &team);
    put_text(&team, 1, blue_name);
    put_varint(&team, 2, 2);
    put_varint(&team, 8, 3);
    put_message(&message, 8, &team);
    put_varint(&message, 10, 1);
    return message;
}

Packet *packet_of(const Bytes *message, uint32_t wrapper_field, Nanos arrival)
{
    static Packet packet;
    Bytes wrapper = {0};
    if (wrapper_field) {
        put_message(&wrapper, wrapper_field, message);
        message = &wrapper;
    }
    packet.arrival_ns = arrival;
    packet.size = message->size;
    memcpy(packet.bytes, message->bytes, message->size);
    return &packet;
}

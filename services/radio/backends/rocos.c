/* The serial transmitter that rocos drives: 25-byte packets of three robots, 4 ms apart. */
#include <string.h>
#include <termios.h>

#include "libshared/physics/robot.h"
#include "services/radio/backends/backend.h"

#define PACKET_INTERVAL (4 * MILLISECOND)
/* After the first greeting, it has this long to answer, and its answer this long to end. */
#define GREETING_PATIENCE (2 * SECOND)
#define ANSWER_ENDS (10 * MILLISECOND)

constexpr int SIZE = 25;
constexpr int SLOTS = 3;
constexpr int START = 0xff;
constexpr int REPORT = 0x02;
constexpr int BALL_SENSOR = 0x40;

static_assert(SIZE <= LONGEST_REPORT, "a report must fit the dialogue");

/* CRC-8/MAXIM. */
static uint8_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t crc = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? 0x8c : 0);
    }
    return (uint8_t)crc;
}

/* Returns whether there is a packet to send yet. */
static bool write_greeting(const Exchange *exchange, uint8_t *out)
{
    Dialogue *dialogue = exchange->dialogue;
    const Nanos now = exchange->commands->stamp.now_ns;
    const bool answered =
        dialogue->heard_ns >= dialogue->greeted_ns && now - dialogue->heard_ns > ANSWER_ENDS;
    if (dialogue->greeted_ns == 0) {
        dialogue->greeted_ns = now;
        memcpy(out, (uint8_t[]){START, 0xb0, 1, 2, 3}, 5);
    } else if (answered || now - dialogue->greeted_ns > GREETING_PATIENCE) {
        dialogue->ready = true;
        memcpy(out, (uint8_t[]){START, 0xb0, 4, 5, 6, (uint8_t)(0x10 + dialogue->channel)}, 6);
    }
    out[SIZE - 1] = checksum(out, SIZE - 1);
    return out[0] == START;
}

/* Ten bits: the sign, and then the size. */
static uint32_t signed_bits(float value)
{
    const uint32_t size = (uint32_t)lroundf(minf(fabsf(value), 511));
    return (uint32_t)(value < 0 && size > 0) << 9 | size;
}

static void write_slot(const RadioParams *params, uint32_t id, const Command *command, uint8_t *out)
{
    const Kicker kicker = command->kicker;
    const uint32_t dribbler = kicker.dribble ? (uint32_t)ceilf(3 * params->dribbler_effort) : 0;
    const float power =
        params->kick_power_offset + params->kick_power_slope * robot_kick_told(params, id, kicker);
    /* Forward and right in cm/s, and clockwise in fortieths of a radian a second. */
    const uint32_t motion = signed_bits(100 * command->velocity.x) << 20 |
                            signed_bits(-100 * command->velocity.y) << 10 |
                            signed_bits(-40 * command->spin);
    out[0] = (uint8_t)((uint32_t)kicker.chip << 6 | dribbler << 4 | 1);
    for (int i = 0; i < 4; i++) {
        out[1 + i] = (uint8_t)(motion >> (24 - 8 * i));
    }
    out[5] = kicker.speed > 0 ? (uint8_t)lroundf(clampf(power, 1, 127)) : 0;
}

static uint32_t next_addressed(const CommandsFrame *commands, uint32_t id)
{
    while (id < MAX_ROBOTS && !commands->robots[id].present) {
        id++;
    }
    return id;
}

/* Robots take turns, each with the command that is newest at its turn. */
static bool write_drive(const Exchange *exchange, uint8_t *out)
{
    const CommandsFrame *commands = exchange->commands;
    uint32_t id = next_addressed(commands, exchange->dialogue->next_robot);
    uint32_t addressed = 0;
    for (size_t slot = 0; slot < SLOTS && id < MAX_ROBOTS; slot++) {
        write_slot(&exchange->params->radio, id, &commands->robots[id], out + 3 + 6 * slot);
        addressed |= 1U << id;
        id = next_addressed(commands, id + 1);
    }
    exchange->dialogue->next_robot = id % MAX_ROBOTS;
    out[0] = START;
    out[1] = (uint8_t)(addressed >> 8);
    out[2] = (uint8_t)addressed;
    out[21] = (uint8_t)(exchange->dialogue->channel << 4 | 7);
    return addressed != 0;
}

static bool encode(const Exchange *exchange, uint32_t index, Packet *packet)
{
    packet->size = SIZE;
    memset(packet->bytes, 0, SIZE);
    return index == 0 &&
           (exchange->dialogue->ready ? write_drive : write_greeting)(exchange, packet->bytes);
}

/* A robot reports only when its sensor or kicker changes. */
static bool read_report(const Exchange *exchange, const uint8_t *in, const Packet *packet)
{
    /* Older firmware counts from 1, and marks itself in byte 23. */
    const uint32_t id = in[2] - (uint32_t)(in[23] != 0);
    if (id >= MAX_ROBOTS) {
        return false;
    }
    Feedback *feedback = feedback_heard(exchange, id, packet);
    feedback->has_ball = in[3] & BALL_SENSOR;
    feedback->latched = true;
    return true;
}

static Verdict decode(const Exchange *exchange, const Packet *packet)
{
    Dialogue *dialogue = exchange->dialogue;
    bool sound = true;
    dialogue->heard_ns = packet->arrival_ns;
    for (const uint8_t *byte = packet->bytes; byte < packet->bytes + packet->size; byte++) {
        if (dialogue->partial_size == 1 && *byte != REPORT) {
            dialogue->partial_size = 0;
        }
        if (dialogue->partial_size > 0 || *byte == START) {
            dialogue->partial[dialogue->partial_size++] = *byte;
        }
        if (dialogue->partial_size == SIZE) {
            dialogue->partial_size = 0;
            sound &= read_report(exchange, dialogue->partial, packet);
        }
    }
    return sound ? PACKET_ACCEPTED : PACKET_INVALID;
}

const Backend ROCOS = {encode,
                       decode,
                       PACKET_INTERVAL,
                       PACKET_INTERVAL,
                       .rounds = (MAX_ROBOTS + SLOTS - 1) / SLOTS,
                       .baud = B115200};

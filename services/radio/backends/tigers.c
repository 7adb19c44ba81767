/* The TIGERs Mannheim base station, as of their 2026 firmware: one little-endian datagram a robot.
 * The station repeats each robot's last command, whoever sent it, so all 16 robots of our colour
 * are always addressed, and those that we do not use are told to stop. */
#include <string.h>

#include "libshared/physics/robot.h"
#include "services/radio/backends/backend.h"

/* The station reports ten times a second to whoever has claimed it. */
#define STATION_LOST (500 * MILLISECOND)
#define CLAIM_INTERVAL (100 * MILLISECOND)
/* The robot's own limiter is left this much room above what plans ask of it. */
#define LIMITER_ROOM 2.0f
#define FULL_DRIBBLER_SPEED 8.0f
#define FULL_DRIBBLER_FORCE 8.0f
#define LOSS_WEIGHT 0.1f

constexpr int FOR_ROBOT = 0x60;
constexpr int CLAIM = 0x62;
constexpr int BROADCAST = 0x67;
constexpr int AIR_COUNTS = 0x68;
constexpr int DRIVE = 0x05;
constexpr int FEEDBACK = 0x06;
constexpr int SKILL_LOCAL_VELOCITY = 2;
constexpr int KICKERS_CHARGE = 0x01;
constexpr int BALL_SENSOR = 0x80;
constexpr int DRIVE_SIZE = 26;
constexpr int BROADCAST_SIZE = 23;
constexpr int FEEDBACK_SIZE = 32;
constexpr int COUNTS_SIZE = 47;

static uint32_t first_address(const CommandsFrame *commands)
{
    return commands->team == TEAM_BLUE ? MAX_ROBOTS : 0;
}

static void put(uint8_t *out, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint32_t get32(const uint8_t *in)
{
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

static uint32_t in_steps(float value, float step, float least, float most)
{
    return (uint32_t)lroundf(clampf(value / step, least, most));
}

static uint32_t kicker_bits(const RadioParams *params, uint32_t id, Kicker kicker)
{
    const float effort = kicker.dribble ? params->dribbler_effort : 0;
    return in_steps(robot_kick_told(params, id, kicker), 0.02f, 0, 511) |
           (uint32_t)kicker.chip << 9 | (uint32_t)(kicker.speed > 0) << 10 |
           in_steps(effort * FULL_DRIBBLER_SPEED, 0.125f, 0, 63) << 12 |
           in_steps(effort * FULL_DRIBBLER_FORCE, 0.25f, 0, 63) << 18;
}

/* Left at zero, it is the emergency stop. */
static void write_drive(const Exchange *exchange, uint32_t id, uint8_t *out)
{
    const Command *command = &exchange->commands->robots[id];
    out[0] = FOR_ROBOT;
    out[1] = (uint8_t)(first_address(exchange->commands) + id);
    out[2] = DRIVE;
    if (!command->present || command->gate != GATE_OPEN) {
        return;
    }
    const RobotParams robot = robot_params(exchange->params, id);
    const float right_forward_spin[] = {-command->velocity.y, command->velocity.x, command->spin};
    out[12] = SKILL_LOCAL_VELOCITY;
    for (size_t i = 0; i < 3; i++) {
        put(out + 13 + 2 * i, in_steps(right_forward_spin[i], 0.001f, -INT16_MAX, INT16_MAX), 2);
    }
    out[19] = (uint8_t)in_steps(LIMITER_ROOM * robot.max_acceleration, 10.0f / 255, 1, 255);
    out[20] = (uint8_t)in_steps(LIMITER_ROOM * robot.max_spin_acceleration, 100.0f / 255, 1, 255);
    /* No limits on jerk. */
    out[21] = out[22] = UINT8_MAX;
    put(out + 23, kicker_bits(&exchange->params->radio, id, command->kicker), 3);
}

/* A robot pairs only with a station that lists it. */
static void write_broadcast(const CommandsFrame *commands, uint8_t *out)
{
    out[0] = BROADCAST;
    put(out + 2, 0xffffU << first_address(commands), 4);
    out[10] = KICKERS_CHARGE;
    for (const Command *command = commands->robots; command < commands->robots + MAX_ROBOTS;
         command++) {
        if (command->gate == GATE_OPERATOR || command->gate == GATE_SHUTDOWN) {
            out[10] = 0;
        }
    }
}

static void write_claim(Dialogue *dialogue, Nanos now, Packet *packet)
{
    static const uint8_t KEY[] = {CLAIM, 0x42, 0x42, 0x42, 0x42};
    dialogue->ready = now - dialogue->heard_ns < STATION_LOST;
    packet->size = 0;
    if (!dialogue->ready && now - dialogue->greeted_ns >= CLAIM_INTERVAL) {
        dialogue->greeted_ns = now;
        packet->size = sizeof KEY;
        memcpy(packet->bytes, KEY, sizeof KEY);
    }
}

static bool encode(const Exchange *exchange, uint32_t index, Packet *packet)
{
    memset(packet->bytes, 0, DRIVE_SIZE);
    if (index == 0) {
        write_claim(exchange->dialogue, exchange->commands->stamp.now_ns, packet);
    } else if (index <= MAX_ROBOTS) {
        write_drive(exchange, index - 1, packet->bytes);
        packet->size = DRIVE_SIZE;
    } else {
        write_broadcast(exchange->commands, packet->bytes);
        packet->size = BROADCAST_SIZE;
    }
    return index <= MAX_ROBOTS + 1;
}

static void read_feedback(Feedback *feedback, const uint8_t *in)
{
    feedback->charge = in[13] ? minf((float)in[12] / (float)in[13], 1) : 0;
    /* Never quite 0, which would mean that the link does not say. */
    feedback->battery = maxf(in[16], 1) / 255;
    feedback->has_ball = in[17] & BALL_SENSOR;
}

/* The counters run from the station's start, which may come again at any time. */
static void read_counts(const Exchange *exchange, uint32_t id, const uint8_t *in)
{
    const AirCounts now = {get32(in + 24), get32(in + 40), get32(in), get32(in + 36)};
    const AirCounts then = exchange->dialogue->counts[id];
    exchange->dialogue->counts[id] = now;
    if (then.sent == 0 || now.sent <= then.sent || now.received < then.received ||
        now.unheard < then.unheard || now.missed < then.missed) {
        return;
    }
    const float received = (float)(now.received - then.received);
    const float arriving =
        1 - minf((float)(now.unheard - then.unheard) / (float)(now.sent - then.sent), 1);
    const float returning = received / maxf(received + (float)(now.missed - then.missed), 1);
    float *loss = &exchange->dialogue->loss[id];
    *loss += LOSS_WEIGHT * (1 - arriving * returning - *loss);
    exchange->commands->feedback[id].loss = snap(*loss, LOSS_GRID);
}

static Verdict decode(const Exchange *exchange, const Packet *packet)
{
    const uint8_t *in = packet->bytes;
    const uint32_t first = first_address(exchange->commands);
    const bool is_feedback = packet->size > 2 && in[0] == FOR_ROBOT && in[2] == FEEDBACK;
    const bool is_counts = packet->size > 0 && in[0] == AIR_COUNTS;
    if (packet->size < (is_feedback ? FEEDBACK_SIZE
                        : is_counts ? 1 + MAX_ROBOTS * COUNTS_SIZE
                                    : 1)) {
        return PACKET_MALFORMED;
    }
    exchange->dialogue->heard_ns = packet->arrival_ns;
    if (is_feedback && in[1] - first < MAX_ROBOTS) {
        read_feedback(feedback_heard(exchange, in[1] - first, packet), in + 3);
    }
    for (size_t slot = 0; is_counts && slot < MAX_ROBOTS; slot++) {
        const uint8_t *counts = in + 1 + slot * COUNTS_SIZE;
        const uint32_t id = counts[COUNTS_SIZE - 1] - first;
        if (id < MAX_ROBOTS) {
            read_counts(exchange, id, counts);
        }
    }
    return PACKET_ACCEPTED;
}

const Backend TIGERS = {encode,
                        decode,
                        .shortest = 5 * MILLISECOND,
                        .longest = RADIO_BEAT,
                        .rounds = 1,
                        .ports = {10201, 10201}};

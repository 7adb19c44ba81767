/* Runs of replies to each radio backend, and of commands to the simulator's receiver. */
#include "libshared/config/params.h"
#include "libshared/ipc/soundness.h"
#include "libshared/onboard/observation.h"
#include "services/radio/backends/backend.h"
#include "services/simulator/simulator.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/episode.h"
#include "tests/support/pioneer.h"

#include <assert.h>
#include <string.h>

/* The first packet's tag is a Protocol, or else for the simulator. */
constexpr int TARGET = 7;
constexpr int SIMULATOR = PROTOCOL_PIONEER + 1;
constexpr int YELLOW = 8;
/* In any tag: the bytes are a Pioneer's packet, less its header and checksum. */
constexpr int UNFRAMED = 16;
constexpr int LONGEST_BODY = 253;

static Params params;
static Arena arena;
static Dialogue dialogue;
static CommandsFrame commands;
static const Exchange EXCHANGE = {&dialogue, &params, &commands, &arena};

static void begin_link(uint8_t tag)
{
    dialogue = (Dialogue){0};
    commands = (CommandsFrame){.team = tag & YELLOW ? TEAM_YELLOW : TEAM_BLUE};
    commands.robots[0] = (Command){true, .velocity = {1, 0}, .kicker = {4, .dribble = true}};
    commands.robots[3] = (Command){true, .velocity = {-1, 2}, .spin = 3, .kicker = {2, true}};
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

static void check_feedback(Packet *scratch)
{
    for (const Feedback *each = commands.feedback; each < commands.feedback + MAX_ROBOTS; each++) {
        assert(is_share(each->battery) && is_share(each->charge) && is_share(each->loss));
    }
    assert(dialogue.partial_size < sizeof dialogue.partial);
    if (dialogue.observation.odometry.present) {
        ObservationFrame relayed;
        observation_write(&dialogue.observation, 0, scratch);
        const Verdict verdict = observation_read(&arena, scratch, &relayed);
        assert(verdict == PACKET_ACCEPTED ? !frame_flaw(RING_OBSERVATIONS, &relayed)
                                          : verdict == PACKET_INVALID);
    }
}

static void reply_to_backend(const Backend *backend, Episode *episode)
{
    static Packet sent;
    Packet *packet = &episode->packet;
    if (episode->tag & UNFRAMED && packet->size <= LONGEST_BODY) {
        Bytes framed = {0};
        put_pioneer_packet(&framed, packet->bytes, packet->size);
        packet = packet_of(&framed, 0, packet->arrival_ns);
    }
    commands.stamp.now_ns = packet->arrival_ns;
    for (uint32_t i = 0; backend->encode(&EXCHANGE, i, &sent); i++) {
        assert(i <= MAX_ROBOTS + 1);
    }
    backend->decode(&EXCHANGE, packet);
    check_feedback(&sent);
}

/* Each command is obeyed for a few steps, whatever the wait. */
static void command_simulator(Simulator *simulator, Episode *episode)
{
    Packet *packet = &episode->packet;
    packet->arrival_ns = simulator->pitch.now;
    if (simulator_command(simulator, &params.simulator, commands.team, packet) != PACKET_ACCEPTED) {
        return;
    }
    const Verdict verdict = ROBOT_CONTROL.decode(&EXCHANGE, packet);
    assert(verdict == PACKET_ACCEPTED);
    for (int i = 0; i < 3; i++) {
        pitch_step(&simulator->pitch, &params.simulator);
    }
    TruthFrame truth;
    pitch_truth(&simulator->pitch, &truth);
    assert(!frame_flaw(RING_TRUTH, &truth));
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Episode episode;
    static Simulator simulator;
    episode_begin(&episode, bytes, size);
    const uint32_t target = size ? bytes[0] & TARGET : 0;
    begin_link(size ? bytes[0] : 0);
    if (target >= SIMULATOR) {
        simulator_start(&simulator, &params.simulator, EPISODE_START);
        simulator.pitch.robots[commands.team][0].state = (RobotState){.position.x = -0.095f};
    }
    while (episode_next(&episode)) {
        if (target >= SIMULATOR) {
            command_simulator(&simulator, &episode);
        } else {
            reply_to_backend(BACKENDS[target], &episode);
        }
    }
}

static void seed(Take *take, uint8_t tag, const Bytes *const *packets)
{
    EpisodeDraft draft = {0};
    for (; *packets; packets++) {
        episode_add(&draft, tag, 10, packet_of(*packets, 0, 0));
    }
    take(draft.bytes, draft.size);
}

#define SEED(tag, ...) seed(take, tag, (const Bytes *const[]){__VA_ARGS__, NULL})

static void seed_tigers(Take *take)
{
    const Bytes feedback = {32, {0x60, 19, 0x06, [15] = 100, 200, [19] = 128, 0x80}};
    Bytes counts[2] = {{753, {0x68}}, {753, {0x68}}};
    for (int i = 0; i < 2; i++) {
        counts[i].bytes[1] = counts[i].bytes[25] = (uint8_t)(10 + 10 * i);
        counts[i].bytes[41] = (uint8_t)i;
        counts[i].bytes[47] = 19;
    }
    SEED(PROTOCOL_TIGERS, &feedback, &counts[0], &counts[1]);
}

static void seed_pioneer(Take *take)
{
    const Bytes syncs[] = {{1, {0}}, {1, {1}}, {19, "\2Rob\0Pioneer\0amigo"}};
    const Bytes status = {25, {0x33, 9, [7] = 100, [9] = 90, [11] = 125, [16] = 1, [19] = 1, 2, 9}};
    SEED(PROTOCOL_PIONEER | UNFRAMED, &syncs[0], &syncs[1], &syncs[2], &status, &status);
    Bytes framed[4] = {0};
    for (int i = 0; i < 3; i++) {
        put_pioneer_packet(&framed[i], syncs[i].bytes, syncs[i].size);
        put_pioneer_status(&framed[3], (uint16_t)(0x3000 * i), true);
    }
    SEED(PROTOCOL_PIONEER, &framed[0], &framed[1], &framed[2], &framed[3]);
}

void fuzz_seeds(Take *take)
{
    static Packet packet;
    params = params_defaults();
    params.simulator.division = DIVISION_FIVE;
    Bytes robot = {0};
    Bytes replies[2] = {0};
    put_varint(&robot, 1, 3);
    put_varint(&robot, 2, 1);
    put_message(&replies[0], 2, &robot);
    put_message(&replies[1], 1, &robot);
    SEED(PROTOCOL_ROBOT_CONTROL, &replies[0], &replies[0]);
    SEED(PROTOCOL_GRSIM | YELLOW, &replies[1], &replies[1]);
    const Bytes report = {25, {0xff, 0x02, 3, 0x40}};
    SEED(PROTOCOL_ROCOS, &report, &(Bytes){9, {0xff, 0x02, 4}}, &report);
    seed_tigers(take);
    seed_pioneer(take);
    begin_link(0);
    ROBOT_CONTROL.encode(&EXCHANGE, 0, &packet);
    Bytes orders = {packet.size};
    memcpy(orders.bytes, packet.bytes, packet.size);
    SEED(SIMULATOR, &orders, &orders, &orders);
}

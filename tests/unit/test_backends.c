/* Each protocol's bytes, written out by hand from its published layout. */
#include <string.h>

#include "libshared/config/params.h"
#include "libshared/math/random.h"
#include "libshared/schema/schema.h"
#include "services/radio/backends/backend.h"
#include "tests/runner.h"
#include "tests/support/bytes.h"

#define NOW (100 * SECOND)

static Params params;
static Dialogue dialogue;
static CommandsFrame commands;
static Arena arena;
static Packet packet;
static const Exchange EXCHANGE = {&dialogue, &params, &commands, &arena};

static void set_up(void)
{
    params = params_defaults();
    commands.stamp.now_ns = NOW;
    commands.robots[9] = (Command){
        .present = true, .velocity = {1.5f, 0.25f}, .spin = -2, .kicker = {4, true, true}};
}

static void assert_sends(const Backend *backend, uint32_t index, const uint8_t *bytes, size_t size)
{
    ck_assert(backend->encode(&EXCHANGE, index, &packet));
    ck_assert_uint_eq(packet.size, size);
    ck_assert_mem_eq(packet.bytes, bytes, size);
}

static Verdict hear(const Backend *backend, const uint8_t *bytes, size_t size)
{
    packet = (Packet){.arrival_ns = commands.stamp.now_ns, .size = size};
    memcpy(packet.bytes, bytes, size);
    return backend->decode(&EXCHANGE, &packet);
}

START_TEST(tigers_commands)
{
    assert_sends(&TIGERS, 0, (uint8_t[]){0x62, 0x42, 0x42, 0x42, 0x42}, 5);
    /* Blue 9; -250 mm/s to the right, 1500 forward, -2000 mrad/s; 6 m/s² and 50 rad/s²; an armed
     * chip of 200 steps, and the dribbler at 32 steps of speed and 16 of force. */
    assert_sends(&TIGERS, 10,
                 (uint8_t[]){0x60, 25, 0x05, [12] = 2, 0x06, 0xff, 0xdc, 0x05, 0x30, 0xf8, 153, 128,
                             255, 255, 0xc8, 0x06, 0x42},
                 26);
    assert_sends(&TIGERS, 1, (uint8_t[26]){0x60, 16, 0x05}, 26);
    assert_sends(&TIGERS, 17, (uint8_t[23]){0x67, 0, 0, 0, 0xff, 0xff, [10] = 1}, 23);
    ck_assert(!TIGERS.encode(&EXCHANGE, 18, &packet));

    commands.team = TEAM_YELLOW;
    commands.robots[9].gate = GATE_OPERATOR;
    assert_sends(&TIGERS, 10, (uint8_t[26]){0x60, 9, 0x05}, 26);
    assert_sends(&TIGERS, 17, (uint8_t[23]){0x67, 0, 0xff, 0xff}, 23);
}
END_TEST

START_TEST(tigers_feedback)
{
    const uint8_t report[32] = {0x60, 25, 0x06, [15] = 90, 180, [19] = 51, 0x80};
    ck_assert_int_eq(hear(&TIGERS, report, 31), PACKET_MALFORMED);
    ck_assert_int_eq(hear(&TIGERS, report, 32), PACKET_ACCEPTED);
    const Feedback *feedback = &commands.feedback[9];
    ck_assert(feedback->has_ball && feedback->charge == 0.5f && feedback->battery == 0.2f);

    /* Of every 100 packets each way, 20 commands and no replies are lost. */
    for (uint32_t i = 1; i < 60; i++) {
        uint8_t counts[774] = {0x68, [47] = 25};
        memcpy(counts + 1, &(uint32_t){100 * i}, 4);
        memcpy(counts + 25, &(uint32_t){100 * i}, 4);
        memcpy(counts + 41, &(uint32_t){20 * i}, 4);
        hear(&TIGERS, counts, sizeof counts);
    }
    ck_assert_float_eq_tol(feedback->loss, 0.2f, 0.01f);

    assert_sends(&TIGERS, 0, report, 0);
    ck_assert(dialogue.ready);
    commands.stamp.now_ns += SECOND;
    assert_sends(&TIGERS, 0, (uint8_t[]){0x62, 0x42, 0x42, 0x42, 0x42}, 5);
    ck_assert(!dialogue.ready);
}
END_TEST

START_TEST(rocos_greets_and_then_drives)
{
    dialogue.channel = 8;
    assert_sends(&ROCOS, 0, (uint8_t[25]){0xff, 0xb0, 1, 2, 3, [24] = 0x31}, 25);
    commands.stamp.now_ns += 20 * MILLISECOND;
    ck_assert(!ROCOS.encode(&EXCHANGE, 0, &packet));
    if (_i == 0) {
        hear(&ROCOS, (uint8_t[]){0xff, 0xb1}, 2);
    }
    commands.stamp.now_ns += _i == 0 ? 20 * MILLISECOND : 2 * SECOND;
    assert_sends(&ROCOS, 0, (uint8_t[25]){0xff, 0xb0, 4, 5, 6, 0x18, [24] = 0x1b}, 25);

    /* 150 cm/s forward, -25 to the right, 80 fortieths clockwise; power 16 x 4 / 2. */
    params.radio.chip_gains_count = 10;
    params.radio.chip_gains[9] = 2;
    assert_sends(&ROCOS, 0,
                 (uint8_t[25]){0xff, 0x02, 0, 0x61, 0x09, 0x68, 0x64, 0x50, 32, [21] = 0x87}, 25);
    ck_assert(!ROCOS.encode(&EXCHANGE, 1, &packet));
}
END_TEST

START_TEST(rocos_robots_take_turns_and_speeds_saturate)
{
    dialogue.ready = true;
    commands.robots[0] = (Command){.present = true, .velocity = {-9, -9}, .spin = 20};
    commands.robots[3].present = commands.robots[7].present = true;
    commands.robots[9] = (Command){.present = true, .gate = GATE_UNSEEN};
    for (int round = 0; round < 2; round++) {
        assert_sends(
            &ROCOS, 0,
            (uint8_t[25]){0xff, 0, 0x89, 1, 0x3f, 0xf7, 0xff, 0xff, 0, 1, [15] = 1, [21] = 7}, 25);
        assert_sends(&ROCOS, 0, (uint8_t[25]){0xff, 0x02, 0, 1, [21] = 7}, 25);
    }
}
END_TEST

START_TEST(rocos_reports_survive_noise_and_any_cut)
{
    const uint8_t stream[53] = {7, 0xff, 0xff, 0xff, 2, 4, 0x40, [28] = 0xff, 2, 7, 0x40, [51] = 1};
    hear(&ROCOS, stream, (size_t)_i);
    ck_assert_int_eq(hear(&ROCOS, stream + _i, sizeof stream - (size_t)_i), PACKET_ACCEPTED);
    for (int id = 0; id < MAX_ROBOTS; id++) {
        ck_assert(commands.feedback[id].has_ball == (id == 4 || id == 6));
    }
}
END_TEST

START_TEST(grsim_gets_every_field_that_it_requires)
{
    Bytes order = {0};
    Bytes team = {0};
    const float fields[] = {4 * sqrtf(0.5f), 4 * sqrtf(0.5f), 1.5f, 0.25f, -2};
    put_varint(&order, 1, 9);
    for (uint32_t i = 0; i < 5; i++) {
        put_float(&order, 2 + i, fields[i]);
    }
    put_varint(&order, 7, 1);
    put_varint(&order, 8, 0);
    put_double(&team, 1, 100);
    put_varint(&team, 2, 0);
    put_message(&team, 3, &order);
    const Packet *wanted = packet_of(&team, 1, 0);
    assert_sends(&GRSIM, 0, wanted->bytes, wanted->size);

    ck_assert_int_eq(hear(&GRSIM, (uint8_t[]){0x0a, 8, 0x08, 9, 0x10, 1, 0x18, 0, 0x20, 0}, 10),
                     PACKET_ACCEPTED);
    ck_assert(commands.feedback[9].has_ball && commands.feedback[9].latched);
}
END_TEST

START_TEST(no_reply_makes_an_unsound_frame)
{
    const uint8_t starts[][3] = {
        {0x12, 4, 8}, {0x0a, 4, 8}, {0x60, 20, 6}, {0x68, 0, 0}, {0xff, 2, 3}};
    Random random = {8};
    for (int i = 0; i < 5000; i++) {
        uint8_t bytes[800];
        for (size_t k = 0; k < sizeof bytes; k++) {
            bytes[k] = (uint8_t)(random_next(&random) >> (i % 2 ? 0 : 27) & (i % 2 ? 255 : 31));
        }
        memcpy(bytes, starts[i % 5], 3);
        hear(BACKENDS[_i], bytes, i % 3 ? random_next(&random) % 40 : sizeof bytes);
        if (record_flaw(TYPE_OF(CommandsFrame), &commands)) {
            ck_abort_msg("reply %d got through", i);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, tigers_commands);
    tcase_add_test(tests, tigers_feedback);
    tcase_add_loop_test(tests, rocos_greets_and_then_drives, 0, 2);
    tcase_add_test(tests, rocos_robots_take_turns_and_speeds_saturate);
    tcase_add_loop_test(tests, rocos_reports_survive_noise_and_any_cut, 0, 53);
    tcase_add_test(tests, grsim_gets_every_field_that_it_requires);
    tcase_add_loop_test(tests, no_reply_makes_an_unsound_frame, 0, PROTOCOL_ROCOS + 1);
}

/* The Pioneer backend, byte for byte. */
#include "libshared/config/params.h"
#include "libshared/math/random.h"
#include "services/radio/backends/backend.h"
#include "tests/runner.h"
#include "tests/support/pioneer.h"

#define STOP "\xfa\xfb\x06\x0b\x3b\0\0\x0b\x3b\xfa\xfb\x06\x15\x3b\0\0\x15\x3b"
#define CLOSE "\xfa\xfb\x06\x02\x3b\x01\0\x03\x3b"
#define SYNC(n) "\xfa\xfb\x03" n "\0" n

static Dialogue dialogue;
static Params params;
static CommandsFrame commands;
static const Exchange EXCHANGE = {&dialogue, &params, &commands};
static Packet packet;

static void send_after(Nanos wait)
{
    commands.stamp.now_ns += wait;
    ck_assert(PIONEER.encode(&EXCHANGE, 0, &packet) == (packet.size > 0));
}

#define assert_sends(wait, text)                                                                   \
    send_after(wait);                                                                              \
    ck_assert_uint_eq(packet.size, sizeof(text) - 1);                                              \
    ck_assert_mem_eq(packet.bytes, text, sizeof(text) - 1)

static Verdict hear(const Bytes *bytes)
{
    return PIONEER.decode(&EXCHANGE, packet_of(bytes, 0, commands.stamp.now_ns));
}

static void echo_back(void)
{
    packet.arrival_ns = commands.stamp.now_ns;
    ck_assert_int_eq(PIONEER.decode(&EXCHANGE, &packet), PACKET_ACCEPTED);
}

static void shake_hands(const char *model)
{
    Bytes name = {0};
    params = params_defaults();
    params.robot.max_speed = 0.75f;
    params.vision.source = VIEWPOINT_ONBOARD;
    assert_sends(SECOND, SYNC("\0"));
    assert_sends(RADIO_TICK, "");
    memcpy(packet.bytes, SYNC("\0"), packet.size = 6);
    echo_back();
    assert_sends(RADIO_TICK, SYNC("\1"));
    echo_back();
    assert_sends(RADIO_TICK, SYNC("\2"));
    put_pioneer_name(&name, model);
    hear(&name);
    send_after(RADIO_TICK);
}

START_TEST(it_opens_sets_limits_and_drives)
{
    shake_hands("amigo-sh");
    ck_assert(dialogue.ready && packet.size == 81);
    ck_assert_mem_eq(packet.bytes,
                     "\xfa\xfb\x06\x01\x3b\x01\0\x02\x3b\xfa\xfb\x06\x06\x3b\xee\x02\xf4\x3d", 18);
    ck_assert_mem_eq(packet.bytes + 72, "\xfa\xfb\x06\x04\x3b\x01\0\x05\x3b", 9);
    assert_sends(RADIO_TICK, SYNC("\0"));
    commands.robots[0] = (Command){true, .velocity = {0.3f, 0}, .spin = -PI / 2};
    assert_sends(RADIO_TICK, "");
    assert_sends(3 * RADIO_TICK,
                 "\xfa\xfb\x06\x0b\x3b\x2c\x01\x37\x3c\xfa\xfb\x06\x15\x1b\x5a\0\x6f\x1b");
    commands.robots[0] = (Command){true, .gate = GATE_HALT};
    assert_sends(RADIO_TICK, STOP);
}
END_TEST

START_TEST(a_robot_that_falls_silent_is_stopped_before_it_is_greeted)
{
    shake_hands("amigo-sh");
    commands.robots[0] = (Command){true, .velocity = {0.3f, 0}};
    assert_sends(2 * SECOND, STOP CLOSE);
    ck_assert(!dialogue.ready);
    assert_sends(SECOND, SYNC("\0"));
    assert_sends(SECOND, STOP CLOSE);
    assert_contains(dialogue.complaint, "does not answer");
}
END_TEST

START_TEST(a_robot_that_was_left_open_is_closed_first)
{
    Bytes status = {0};
    put_pioneer_status(&status, 0, true);
    hear(&status);
    assert_sends(SECOND, STOP CLOSE);
    ck_assert(!dialogue.observation.odometry.present);
}
END_TEST

START_TEST(an_unknown_model_is_never_driven)
{
    shake_hands("seekur");
    ck_assert_mem_eq(packet.bytes, STOP CLOSE, 27);
    ck_assert(!dialogue.ready && strstr(dialogue.complaint, "units are unknown"));
}
END_TEST

START_TEST(a_pioneer_is_not_driven_as_if_it_were_the_size_of_an_amigobot)
{
    shake_hands("p3dx-sh");
    ck_assert_mem_eq(packet.bytes, STOP CLOSE, 27);
    ck_assert(!dialogue.ready && strstr(dialogue.complaint, "onboard.radius"));
}
END_TEST

START_TEST(statuses_are_read_in_any_pieces_past_noise_and_a_wrap)
{
    Random random = {(uint64_t)_i};
    Bytes stream = {0};
    shake_hands("amigo");
    put_pioneer_status(&stream, 0x7f00, true);
    put_pioneer_status(&stream, 0x1234, true);
    stream.bytes[stream.size - 1 - random_next(&random) % 30] ^= 0x10;
    for (int i = 0; i < 10; i++) {
        put_pioneer_status(&stream, 0x8100, false);
    }
    for (size_t at = 0; at < stream.size;) {
        Bytes piece = {1 + random_next(&random) % 40};
        piece.size = piece.size < stream.size - at ? piece.size : stream.size - at;
        memcpy(piece.bytes, stream.bytes + at, piece.size);
        hear(&piece);
        at += piece.size;
    }
    const ObservationFrame *seen = &dialogue.observation;
    ck_assert_float_eq_tol(seen->odometry.state.position.x, 512 * 0.0005083f, 1e-5f);
    ck_assert_float_eq_tol(seen->odometry.state.velocity.y, 0.2f * 0.6154f, 1e-5f);
    ck_assert_float_eq_tol(seen->odometry.state.spin, 1.1f * 0.6154f, 1e-5f);
    ck_assert(seen->echoes_count == 1 && seen->echoes[0].sonar == 2 &&
              seen->echoes[0].range == 1.5f);
    ck_assert(commands.feedback[0].battery == 1 && strstr(dialogue.complaint, "motors are off"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_opens_sets_limits_and_drives);
    tcase_add_test(tests, a_robot_that_falls_silent_is_stopped_before_it_is_greeted);
    tcase_add_test(tests, a_robot_that_was_left_open_is_closed_first);
    tcase_add_test(tests, an_unknown_model_is_never_driven);
    tcase_add_test(tests, a_pioneer_is_not_driven_as_if_it_were_the_size_of_an_amigobot);
    tcase_add_loop_test(tests, statuses_are_read_in_any_pieces_past_noise_and_a_wrap, 0, 30);
}

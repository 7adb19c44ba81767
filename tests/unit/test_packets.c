#include "libshared/config/params.h"
#include "libshared/math/random.h"
#include "libshared/schema/schema.h"
#include "services/radio/backends/backend.h"
#include "services/referee/referee.h"
#include "services/vision/vision.h"
#include "tests/runner.h"
#include "tests/support/bytes.h"

#define START (100 * SECOND)

static Vision vision;
static Referee referee;
static DetectionsFrame seen;

static Verdict see(const Bytes *message, uint32_t field, Nanos arrival)
{
    return vision_step(&vision, packet_of(message, field, arrival), arrival, &seen).verdict;
}

static Bytes busy_frame(void)
{
    Bytes frame = camera_frame(1, 5000);
    put_ball(&frame, vec2(1.5f, -2));
    put_robot(&frame, TEAM_YELLOW, 4, vec2(-3, 0.25f), 1);
    put_robot(&frame, TEAM_BLUE, 99, vec2(0, 0), 0);
    return frame;
}

START_TEST(a_camera_frame_comes_out_in_metres_and_on_our_clock)
{
    const Bytes frame = busy_frame();
    ck_assert_int_eq(see(&frame, 1, START), PACKET_ACCEPTED);
    ck_assert_uint_eq(seen.camera, 1);
    ck_assert_float_eq(seen.balls[0].position.x, 1.5f);
    ck_assert_uint_eq(seen.robots_count, 1);
    ck_assert(seen.robots[0].team == TEAM_YELLOW && seen.robots[0].id == 4);
    ck_assert_float_eq(seen.robots[0].position.y, 0.25f);
    ck_assert_float_eq_tol(seconds(START - seen.stamp.capture_ns), 0.01f, 1e-5f);
    ck_assert_int_eq(see(&frame, 1, START + MILLISECOND), PACKET_REPEATED);
}
END_TEST

START_TEST(network_jitter_and_clock_jumps_stay_out_of_capture_times)
{
    const double jumps_s[] = {0, 17.8, -3600, -0.03};
    Random random = {4};
    for (int i = 0; i < 600; i++) {
        const Nanos captured = START + i * 15 * MILLISECOND;
        const Bytes frame = camera_frame(0, 1.6e9 + i * 0.015 + (i >= 300 ? jumps_s[_i] : 0));
        see(&frame, 1, captured + nanos(0.01f + random_between(&random, 0, 0.004f)));
        if ((i > 60 && i < 300) || i > 450) {
            ck_assert_float_eq_tol(seconds(seen.stamp.capture_ns - captured), 0, 0.0005f);
        }
    }
}
END_TEST

/* Uneven stamps are right from a simulator, whose processing always takes the same time, and wrong
 * from a camera. */
START_TEST(only_a_simulators_uneven_stamps_are_believed)
{
    Random random = {8};
    float worst_s = 0;
    Nanos taken_before = 0;
    for (uint32_t i = 0; i < 400; i++) {
        const float late_s = random_between(&random, 0, 0.003f);
        const double taken_s = i * 0.015 + (_i ? (double)late_s : 0);
        Bytes frame = {0};
        put_varint(&frame, 1, i);
        put_double(&frame, 2, 1.6e9 + i * 0.015 + (double)late_s);
        put_double(&frame, 3, 1.6e9 + taken_s + 0.01);
        put_varint(&frame, 4, 0);
        const Nanos taken = START + (Nanos)(taken_s * SECOND);
        const Nanos before = seen.stamp.capture_ns;

        ck_assert_int_eq(see(&frame, 1, taken + 10 * MILLISECOND), PACKET_ACCEPTED);
        const float miss_s = seconds(seen.stamp.capture_ns - before - (taken - taken_before));
        worst_s = i > 200 ? maxf(worst_s, fabsf(miss_s)) : 0;
        taken_before = taken;
    }
    ck_assert_float_lt(worst_s, 0.0003f);
}
END_TEST

START_TEST(bad_camera_packets_get_their_verdicts)
{
    Bytes frame = busy_frame();
    Packet *packet = packet_of(&frame, 1, START);
    for (packet->size--; packet->size > 0; packet->size--) {
        ck_assert_int_eq(vision_step(&vision, packet, START, &seen).verdict, PACKET_MALFORMED);
    }
    packet->size = MAX_PACKET + 1;
    ck_assert_int_eq(vision_step(&vision, packet, START, &seen).verdict, PACKET_OVERSIZED);
    ck_assert_int_eq(see(&frame, 9, START), PACKET_UNKNOWN);
    put_ball(&frame, vec2(NAN, 0));
    ck_assert_int_eq(see(&frame, 1, START), PACKET_INVALID);
    frame = camera_frame(MAX_CAMERAS, 1);
    ck_assert_int_eq(see(&frame, 1, START), PACKET_INVALID);
    frame = camera_frame(0, (double)NAN);
    ck_assert_int_eq(see(&frame, 1, START), PACKET_INVALID);
    /* Two bytes on the wire for each, and a whole struct in memory. */
    frame = camera_frame(0, 1);
    for (int i = 0; i < 2000; i++) {
        put_text(&frame, 6, "");
    }
    ck_assert_int_eq(see(&frame, 1, START), PACKET_OVERSIZED);
}
END_TEST

START_TEST(a_flooding_camera_is_cut_to_the_limit_and_costs_no_other_a_frame)
{
    int accepted[2] = {0};
    for (int i = 0; i < 7000; i++) {
        for (uint32_t camera = 0; camera <= (i % 100 == 0); camera++) {
            const Bytes frame = camera_frame(camera, 5000 + i / 7000.0);
            accepted[camera] += see(&frame, 1, START + i * SECOND / 7000) == PACKET_ACCEPTED;
        }
    }
    ck_assert(accepted[0] >= MOST_PACKET_RATE && accepted[0] < MOST_PACKET_RATE * 6 / 5);
    ck_assert_int_eq(accepted[1], 70);
}
END_TEST

static Bytes geometry_with_lines(uint32_t camera, uint64_t length)
{
    Bytes geometry = {0};
    Bytes field = {0};
    Bytes line = {0};
    Bytes calibration = {0};
    put_varint(&field, 1, length);
    put_varint(&field, 2, 6000);
    put_varint(&field, 3, 1000);
    put_varint(&field, 5, 300);
    put_text(&line, 1, "LeftPenaltyStretch");
    for (uint32_t end = 2; end <= 3; end++) {
        Bytes point = {0};
        put_float(&point, 1, -3300);
        put_float(&point, 2, end == 2 ? -1100 : 1100);
        put_message(&line, end, &point);
    }
    put_message(&field, 6, &line);
    put_message(&geometry, 1, &field);
    put_varint(&calibration, 1, camera);
    put_float(&calibration, 15, 4000);
    put_message(&geometry, 2, &calibration);
    return geometry;
}

START_TEST(geometry_is_merged_and_nonsense_changes_nothing)
{
    for (uint32_t camera = 0; camera < 3; camera++) {
        const Bytes geometry = geometry_with_lines(camera, camera < 2 ? 9000 : 0);
        ck_assert_int_eq(see(&geometry, 2, START), camera < 2 ? PACKET_ACCEPTED : PACKET_INVALID);
    }
    const GeometryFrame *known = &vision.geometry;
    ck_assert(known->cameras[0].present && known->cameras[1].present && !known->cameras[2].present);
    ck_assert_float_eq_tol(known->field.walls.x, 4.8f, 1e-5f);
    ck_assert_float_eq_tol(known->field.area_depth, 1.2f, 1e-5f);
    ck_assert_float_eq_tol(known->field.area_half_width, 1.1f, 1e-5f);
}
END_TEST

static Verdict hear(uint64_t sent_us, uint32_t command, uint32_t counter)
{
    const Bytes message = referee_message(sent_us, command, counter, "M\xc3\xbcnchen\x1b[2J\xff");
    return referee_step(&referee, packet_of(&message, 0, START), START);
}

START_TEST(the_referee_remembers_the_command_before)
{
    ck_assert_int_eq(hear(10, 7, 1), PACKET_ACCEPTED);
    ck_assert_int_eq(hear(20, 2, 2), PACKET_ACCEPTED);
    ck_assert_int_eq(hear(20, 2, 2), PACKET_REPEATED);
    ck_assert_int_eq(hear(15, 7, 1), PACKET_REPEATED);
    ck_assert_int_eq(hear(30, 2, 2), PACKET_ACCEPTED);
    ck_assert_int_eq(hear(40, 18, 3), PACKET_INVALID);
    const RefereeFrame *frame = &referee.frame;
    ck_assert(frame->command == CALL_NORMAL_START && frame->previous_command == CALL_PENALTY_BLUE);
    ck_assert(frame->blue.score == 2 && frame->blue.keeper == 3 &&
              frame->blue_side == SIDE_POSITIVE);
    ck_assert_str_eq(frame->blue.name, "M\xc3\xbcnchen?[2J?");
}
END_TEST

START_TEST(mangled_packets_never_make_an_unsound_frame)
{
    const Bytes messages[] = {busy_frame(), geometry_with_lines(0, 9000),
                              referee_message(1, 16, 1, "Blue")};
    Random random = {5};
    int accepted = 0;
    for (int i = 0; i < 60000; i++) {
        const Nanos now = START + i * SECOND;
        Packet *packet = packet_of(&messages[i % 3], (uint32_t)(i + 1) % 3, now);
        for (int flips = 0; flips <= i % 4; flips++) {
            packet->bytes[random_next(&random) % packet->size] = (uint8_t)random_next(&random);
        }
        const VisionResult result = vision_step(&vision, packet, now, &seen);
        accepted += result.verdict == PACKET_ACCEPTED;
        referee_step(&referee, packet, now);
        if ((result.has_detections && record_flaw(TYPE_OF(DetectionsFrame), &seen)) ||
            record_flaw(TYPE_OF(GeometryFrame), &vision.geometry) ||
            record_flaw(TYPE_OF(RefereeFrame), &referee.frame)) {
            ck_abort_msg("packet %d got through", i);
        }
    }
    ck_assert_int_gt(accepted, 1000);
}
END_TEST

START_TEST(commands_are_the_leagues_bytes)
{
    const Params params = params_defaults();
    CommandsFrame commands = {
        .robots[5] = {.present = true, .velocity = {1, -2}, .spin = 3, .kicker = {4, true, true}}};
    Bytes local = {0};
    Bytes move = {0};
    Bytes order = {0};
    put_float(&local, 1, 1);
    put_float(&local, 2, -2);
    put_float(&local, 3, 3);
    put_message(&move, 2, &local);
    put_varint(&order, 1, 5);
    put_message(&order, 2, &move);
    put_float(&order, 3, 4);
    put_float(&order, 4, 45);
    put_float(&order, 5, params.radio.dribbler_rpm);
    static Packet packet;
    const Exchange exchange = {&(Dialogue){0}, &params, &commands, &vision.arena};
    ck_assert(ROBOT_CONTROL.encode(&exchange, 0, &packet));
    ck_assert_uint_eq(packet.size, packet_of(&order, 1, 0)->size);
    ck_assert_mem_eq(packet.bytes, packet_of(&order, 1, 0)->bytes, packet.size);

    Bytes reply = {0};
    put_varint(&reply, 1, 5);
    put_varint(&reply, 2, 1);
    ck_assert_int_eq(ROBOT_CONTROL.decode(&exchange, packet_of(&reply, 2, START)), PACKET_ACCEPTED);
    ck_assert(commands.feedback[5].has_ball);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_camera_frame_comes_out_in_metres_and_on_our_clock);
    tcase_add_loop_test(tests, only_a_simulators_uneven_stamps_are_believed, 0, 2);
    tcase_add_loop_test(tests, network_jitter_and_clock_jumps_stay_out_of_capture_times, 0, 4);
    tcase_add_test(tests, bad_camera_packets_get_their_verdicts);
    tcase_add_test(tests, a_flooding_camera_is_cut_to_the_limit_and_costs_no_other_a_frame);
    tcase_add_test(tests, geometry_is_merged_and_nonsense_changes_nothing);
    tcase_add_test(tests, the_referee_remembers_the_command_before);
    tcase_add_test(tests, mangled_packets_never_make_an_unsound_frame);
    tcase_add_test(tests, commands_are_the_leagues_bytes);
}

/* Two game controllers, or two camera systems, on one network. */
#include "libshared/base/text.h"
#include "services/referee/referee.h"
#include "services/vision/vision.h"
#include "tests/runner.h"
#include "tests/support/bytes.h"

#define STEP (25 * MILLISECOND)

static const Endpoint OURS = {0x0a000001, 5001};
static const Endpoint OTHER = {0x0a000002, 5002};
static const Endpoint RESTARTED = {0x0a000003, 5003};
static Nanos now = 100 * SECOND;
static Referee referee;
static Vision vision;

static Verdict hear(Endpoint source, Call command, const char *name)
{
    Bytes message = referee_message((uint64_t)now / 1000 + source.port, command, 1, name);
    put_text(&message, 18, endpoint_text(source).text);
    Packet *packet = packet_of(&message, 0, now += STEP);
    packet->source = source;
    return referee_step(&referee, packet, now);
}

static void hear_both(const char *others_name)
{
    for (int i = 0; i < 40; i++) {
        ck_assert_int_eq(hear(OURS, CALL_STOP, "Us"), PACKET_ACCEPTED);
        ck_assert_int_eq(hear(OTHER, CALL_FORCE_START, others_name), PACKET_RIVAL);
    }
}

START_TEST(another_controller_cannot_take_over_while_ours_restarts)
{
    TEXT_SET(referee.our_name, "%s", _i ? "Us" : "");
    hear_both(_i == 2 ? "Us" : "Them");
    for (int i = 0; i < 800; i++) {
        ck_assert_int_eq(hear(OTHER, i % 2 ? CALL_HALT : CALL_FORCE_START, _i == 2 ? "Us" : "Them"),
                         PACKET_RIVAL);
    }
    ck_assert_int_eq(hear(RESTARTED, CALL_HALT, "Unknown"), PACKET_ACCEPTED);
}
END_TEST

START_TEST(after_a_minute_it_can_come_in_but_only_with_halt)
{
    hear_both("Them");
    for (const Nanos end = now + 61 * SECOND; now < end;) {
        ck_assert_int_eq(hear(OTHER, CALL_FORCE_START, "Them"), PACKET_RIVAL);
    }
    ck_assert_int_eq(hear(OTHER, CALL_HALT, "Them"), PACKET_ACCEPTED);
}
END_TEST

START_TEST(the_controller_with_our_name_or_from_the_chosen_host_wins)
{
    ck_assert_int_eq(hear(OTHER, CALL_STOP, "Them"), PACKET_ACCEPTED);
    ck_assert_int_eq(hear(OURS, CALL_STOP, "Us"), PACKET_RIVAL);
    if (_i == 0) {
        TEXT_SET(referee.our_name, "Us");
    } else {
        senders_choose(&referee.senders, &(Endpoint){OURS.host, 0}, 1);
    }
    hear_both("Them");
}
END_TEST

static Verdict see(Endpoint source, uint32_t camera)
{
    Bytes frame = camera_frame(camera, (double)now / SECOND);
    put_varint(&frame, 1, (uint64_t)(now / STEP) + 1000 * (uint64_t)source.port);
    Packet *packet = packet_of(&frame, 1, now += STEP / 5);
    packet->source = source;
    DetectionsFrame seen;
    return vision_step(&vision, packet, now, &seen).verdict;
}

START_TEST(none_of_a_second_camera_systems_frames_are_mixed_in)
{
    for (int i = 0; i < 100; i++) {
        ck_assert_int_eq(see(OURS, 0), PACKET_ACCEPTED);
        ck_assert_int_eq(see(OTHER, 0), PACKET_RIVAL);
        ck_assert_int_eq(see(OTHER, 3), PACKET_RIVAL);
        /* One computer for each camera is one system. */
        ck_assert_int_eq(see(RESTARTED, 1), PACKET_ACCEPTED);
    }
    for (int i = 0; i < 1000; i++) {
        ck_assert_int_eq(see(OTHER, 0), PACKET_RIVAL);
    }
    ck_assert_int_eq(see(RESTARTED, 0), PACKET_ACCEPTED);
}
END_TEST

START_TEST(cameras_that_restart_at_once_are_soon_taken_back)
{
    ck_assert_int_eq(see(OURS, 0), PACKET_ACCEPTED);
    for (const Nanos end = now + SECOND / 2; now < end;) {
        see(RESTARTED, 0);
    }
    ck_assert_int_eq(see(RESTARTED, 0), PACKET_ACCEPTED);
}
END_TEST

START_TEST(two_that_start_together_do_not_shut_each_other_out)
{
    see(OURS, 0);
    see(OTHER, 1);
    int accepted[2] = {0};
    for (uint32_t i = 0; i < 400; i++) {
        accepted[i / 2 % 2] += see(i / 2 % 2 ? OTHER : OURS, 1 - i % 2) == PACKET_ACCEPTED;
    }
    ck_assert(accepted[0] * accepted[1] == 0 && accepted[0] + accepted[1] == 200);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, another_controller_cannot_take_over_while_ours_restarts, 0, 3);
    tcase_add_test(tests, after_a_minute_it_can_come_in_but_only_with_halt);
    tcase_add_loop_test(tests, the_controller_with_our_name_or_from_the_chosen_host_wins, 0, 2);
    tcase_add_test(tests, none_of_a_second_camera_systems_frames_are_mixed_in);
    tcase_add_test(tests, cameras_that_restart_at_once_are_soon_taken_back);
    tcase_add_test(tests, two_that_start_together_do_not_shut_each_other_out);
}

/* Telemetry, read with liblo's own oscdump; the doctor; and logging to a reader that has stalled.
 */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "libshared/service/log.h"
#include "services/cli/doctor/findings.h"
#include "tests/support/bytes.h"
#include "tests/support/playing.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static Rig rig;

static void set_up(void)
{
    rig_open(&rig);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

static const char *const EXPECTED[] = {
    "/dugout/ball/state/position ff ",
    "/dugout/ours/ids iiiiiiiiiii 0 1 2",
    "/dugout/theirs/10/state/heading f ",
    "/dugout/referee/blue/name s \"Blue\"",
    "/dugout/game/phase s \"prepare_kickoff\"",
    "/dugout/intent/0/role s \"keeper\"",
    "/dugout/plan/1/path/segments/count i ",
    "/dugout/command/1/velocity ff ",
    "/dugout/feedback/1/loss f ",
    "/dugout/health/radio/latency/p99_s f 0.0",
    "/dugout/health/planner/state s \"running\"",
    "/dugout/strategy s \"idle\"",
    "/dugout/event ss \"swap\" \"idle\"",
    "/dugout/event ss \"restart\" \"planner\"",
    "/dugout/event ss \"operator\" \"stop\"",
    "/dugout/event ss \"referee\" \"halt\"",
};

START_TEST(oscdump_reads_every_topic_and_event)
{
    Error error;
    TelemetryParams *telemetry = &rig.params.telemetry;
    const int second = udp_listen((Endpoint){LOOPBACK_HOST, 0}, &error);
    telemetry->destinations[telemetry->destinations_count++] = udp_address(second);
    telemetry->robots_rate = 5;
    Name port;
    TEXT_SET(port, "%u", telemetry->destinations[0].port);
    const Program dump = program_start(PROGRAM("oscdump", "-L", port));
    launch_and_drive(&rig);
    rig_play(&rig, SECOND);
    hit_and_await_return(&rig, "planner", SIGKILL);
    DUGOUT_BESIDE(&rig, "swap", "idle");
    DUGOUT_BESIDE(&rig, "stop");
    rig_overrule(&rig, CALL_HALT);
    rig_play(&rig, 1500 * MILLISECOND);
    rig_finish(&rig);

    const char *heard = program_end(dump, SIGINT).out;
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        ck_assert_msg(strstr(heard, EXPECTED[i]), "never heard %s", EXPECTED[i]);
    }
    ck_assert_int_gt(occurrences(heard, "/dugout/ball/present"),
                     3 * occurrences(heard, "/dugout/ours/ids"));
    /* Each line starts with its bundle's time tag, in seconds since 1900. */
    ck_assert_double_eq_tol((double)strtoul(heard, NULL, 16) - 2208988800.0,
                            (double)clock_unix() / SECOND, 120);
    static Packet packet;
    int bundles = 0;
    for (; udp_receive(second, &packet); bundles++) {
        ck_assert(packet.size <= 1400 && memcmp(packet.bytes, "#bundle", 8) == 0);
    }
    ck_assert_int_gt(bundles, 10);
}
END_TEST

static Ending consult(void)
{
    return DUGOUT_BESIDE(&rig, "doctor", "--duration", "1.2");
}

START_TEST(the_doctor_passes_a_sound_stack_and_names_a_stop)
{
    launch_and_drive(&rig);
    Ending ending = consult();
    ck_assert_msg(ending.status == 0, "%s", ending.out);
    assert_contains(ending.out, "camera 1 from 127.0.0.1");
    assert_contains(ending.out, "we are blue (\"Blue\"), defending the negative half");
    assert_contains(ending.out, "11 robots reply");
    DUGOUT_BESIDE(&rig, "stop");
    rig.dead_cameras = 2;
    ending = consult();
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.out, "dugout resume");
    assert_contains(ending.out, "camera 1 is calibrated, but sends no frames");
    rig_finish(&rig);
}
END_TEST

static int intruder;

static void intrude(Rig *field)
{
    static uint32_t count;
    if (++count > 100) {
        Bytes frame = camera_frame(0, 9e5 + count);
        put_ball(&frame, vec2(3, 3));
        const Packet *packet = packet_of(&frame, 1, 0);
        udp_send(intruder, field->params.vision.address, packet->bytes, packet->size);
        const Bytes call = referee_message(count, CALL_HALT, 77, "Next door");
        udp_send(intruder, field->params.referee.address, call.bytes, call.size);
    }
}

/* With the stack running, and with the doctor listening for itself. */
START_TEST(second_senders_are_named_and_not_followed)
{
    Error error;
    intruder = udp_open(&error);
    rig_play(&rig, SECOND);
    if (_i) {
        launch_and_drive(&rig);
    } else {
        setenv("DUGOUT_CONFIG", scratch_text(""), true);
        rig_write_config(&rig.params);
    }
    rig.on_camera = intrude;
    const Ending ending = DUGOUT_BESIDE(&rig, "doctor", "--duration", "2", "--json");
    ck_assert_int_eq(occurrences(ending.out, "a second sender is on the network, at 127.0.0.1"), 2);
    assert_contains(ending.out, "blue is \\\"Blue\\\"");
    if (_i) {
        ck_assert(rig_is_driving(&rig));
        rig_finish(&rig);
    }
}
END_TEST

START_TEST(the_doctor_gives_cures_for_silence_loss_and_flat_batteries)
{
    static Survey survey = {.running = true, .stack.now = 100 * SECOND};
    static Findings findings;
    survey.stack.commands.feedback[4] =
        (Feedback){.present = true, .battery = 0.2f, .loss = 0.4f, .heard_ns = 100 * SECOND};
    survey.stack.commands.feedback[5] = (Feedback){.present = true, .heard_ns = 100 * SECOND};
    examine_field(&survey, &findings);
    examine_radio(&survey, &findings);
    char all[4096] = "";
    for (const Finding *each = findings.list; each < findings.list + findings.count; each++) {
        ck_assert((each->level == LEVEL_OK) == (each->cure == NULL));
        text_append(all, sizeof all, "%s\n", each->text);
    }
    assert_contains(all, "no camera frames");
    assert_contains(all, "so the robots stay halted");
    assert_contains(all, "robot 4 loses 40%");
    assert_contains(all, "robot 4 has 20% left");
}
END_TEST

START_TEST(logging_to_a_stalled_reader_drops_and_counts)
{
    int stalled[2];
    ck_assert_int_eq(pipe(stalled), 0);
    dup2(stalled[1], STDERR_FILENO);
    log_start("test", "test");
    for (int i = 0; i < 20000; i++) {
        log_say(LOG_INFO, "line %d, which nobody will ever read", i);
    }
    log_finish();
    ck_assert_uint_gt(log_dropped(), 10000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, oscdump_reads_every_topic_and_event);
    tcase_add_test(tests, the_doctor_passes_a_sound_stack_and_names_a_stop);
    tcase_add_loop_test(tests, second_senders_are_named_and_not_followed, 0, 2);
    tcase_add_test(tests, the_doctor_gives_cures_for_silence_loss_and_flat_batteries);
    tcase_add_test(tests, logging_to_a_stalled_reader_drops_and_counts);
}

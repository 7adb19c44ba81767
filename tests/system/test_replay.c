#include "libshared/base/clock.h"
#include "libshared/recording/recording.h"
#include "tests/support/log_file.h"
#include "tests/support/playing.h"

#include <signal.h>
#include <unistd.h>

static Rig rig;
static Line path;

static bool is_recording(const Rig *field)
{
    const Process *recorder = snapshot_process(rig_snapshot(field), "recorder");
    return recorder && recorder->health.address[0];
}

static void await_recording(void)
{
    AWAIT(&rig, is_recording);
    TEXT_SET(path, "%s", snapshot_process(rig_snapshot(&rig), "recorder")->health.address);
}

static void begin(void)
{
    rig_open(&rig);
    launch_and_drive(&rig);
    await_recording();
}

START_TEST(a_live_run_replays_exactly_across_restarts_swaps_and_tuning)
{
    begin();
    rig_play(&rig, SECOND);
    hit_and_await_return(&rig, "planner", SIGKILL);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "idle").status, 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "robot.max_speed", "2").status, 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "default").status, 0);
    hit_and_await_return(&rig, "world", SIGKILL);
    rig_play(&rig, SECOND);
    rig_finish(&rig);

    Ending ending = program_run(PROGRAM(DUGOUT, "replay", path, "--verify", "--json"));
    ck_assert_msg(ending.status == 0, "%s%s", ending.out, ending.err);
    cJSON *report = cJSON_Parse(ending.out);
    ck_assert_int_gt(json_at(report, "stages.world.same")->valueint, 100);
    ck_assert_int_gt(json_at(report, "stages.plan.same")->valueint, 100);
    ck_assert_int_gt(json_at(report, "stages.intent@default.same")->valueint, 100);
    ck_assert_int_gt(json_at(report, "stages.intent@idle.same")->valueint, 0);
    cJSON_Delete(report);

    ending = program_run(
        PROGRAM(DUGOUT, "replay", path, "--verify", "--set", "robot.max_acceleration=1"));
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.out, "first at");
    assert_contains(ending.out, "and is now");
    ending = program_run(PROGRAM(DUGOUT, "replay", path, "--csv", "params"));
    assert_contains(ending.out, ",params.robot.max_speed,");
    assert_contains(program_run(PROGRAM(DUGOUT, "replay", path, "--csv", "wrold")).err,
                    "--info lists");
}
END_TEST

START_TEST(a_killed_recorder_leaves_both_files_readable)
{
    begin();
    Recording recording;
    Error error;
    for (int waits = 0; !recording_open(&recording, path, &error); waits++) {
        ck_assert_int_lt(waits, 100);
        rig_play(&rig, 200 * MILLISECOND);
    }
    recording_close(&recording);
    rig_play(&rig, SECOND);
    hit_and_await_return(&rig, "recorder", SIGKILL);
    rig_finish(&rig);
    assert_contains(program_run(PROGRAM(DUGOUT, "replay", path, "--info")).out, "intent@default");
    Line log;
    TEXT_SET(log, "%.*s.log.gz", (int)(strlen(path) - strlen(RECORDING_SUFFIX)), path);
    assert_contains(program_run(PROGRAM(DUGOUT, "track", log, "--json")).out,
                    "\"team\":\"yellow\"");
}
END_TEST

static bool has_stopped_recording(const Rig *field)
{
    return strstr(snapshot_process(rig_snapshot(field), "recorder")->health.problem,
                  "not recording: under");
}

START_TEST(a_filling_disk_stops_the_recorder_and_nothing_else)
{
    begin();
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "recorder.keep_free_gb", "1000000").status, 0);
    AWAIT(&rig, has_stopped_recording);
    assert_contains(DUGOUT_BESIDE(&rig, "status").out, "move some recordings away");
    AWAIT(&rig, rig_is_driving);
    ck_assert_int_eq(access(path, R_OK), 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "recorder.keep_free_gb", "0").status, 0);
    AWAIT(&rig, is_recording);
    rig_finish(&rig);
}
END_TEST

START_TEST(an_official_log_opens_like_a_recording)
{
    const char *log = simulated_log(2, true, false);
    const Ending ending = program_run(PROGRAM(DUGOUT, "replay", log, "--csv", "referee"));
    ck_assert_int_eq(ending.status, 0);
    assert_contains(ending.out, "prepare_kickoff");
    assert_contains(program_run(PROGRAM(DUGOUT, "replay", log, "--verify")).err,
                    "only a Dugout recording");
    ck_assert_int_eq(
        program_run(PROGRAM(DUGOUT, "replay", scratch_text("neither"), "--info")).status, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_live_run_replays_exactly_across_restarts_swaps_and_tuning);
    tcase_add_test(tests, a_killed_recorder_leaves_both_files_readable);
    tcase_add_test(tests, a_filling_disk_stops_the_recorder_and_nothing_else);
    tcase_add_test(tests, an_official_log_opens_like_a_recording);
}

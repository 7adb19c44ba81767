#include "libshared/config/config.h"
#include "libshared/net/udp.h"
#include "schemas/proto/tracked.pb-c.h"
#include "tests/support/playing.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static Rig rig;
static Line recording;

static bool is_in_play(const Rig *field)
{
    const WorldFrame *world = &rig_snapshot(field)->world;
    return world->geometry_seq != 0 && world->game.phase == PHASE_PLAY;
}

/* The geometry has been sent, so the stack believes in another carpet than this. */
static void change_carpet(Rig *field)
{
    field->simulator.pitch.ball_model.roll_deceleration = 0.6f;
    field->simulator.cameras[0].next_geometry_ns = field->simulator.cameras[1].next_geometry_ns =
        INT64_MAX;
}

static void assert_measured(const char *path)
{
    Params params;
    Error error;
    ck_assert_msg(config_load(path, &params, &error), "%s", error.text);
    /* The simulator stamps a frame 25 ms after its scene, and its wheels trail by 3 ms. */
    ck_assert_float_eq_tol(params.robot.command_delay_s, 0.028f, 0.01f);
    ck_assert_float_eq_tol(params.ball.roll_deceleration, 0.6f, 0.05f);
    ck_assert_float_eq_tol(params.ball.slide_deceleration, 3.9f, 0.8f);
    ck_assert_float_eq_tol(params.radio.kick_gains[1], 1, 0.06f);
    ck_assert_float_eq(params.radio.kick_gains[2], 1.25f);
    ck_assert_float_eq(params.robot.max_speed, 2.5f);
}

START_TEST(a_drive_and_its_recording_measure_the_same_field)
{
    rig_open(&rig);
    rig.params.radio.kick_gains_count = 2;
    rig.params.radio.kick_gains[0] = rig.params.radio.kick_gains[1] = 0.9f;
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        rig.simulator.pitch.robots[i % 2][i / 2].present = i == 2 * 1 + TEAM_BLUE;
    }
    rig.simulator.umpire.held = true;
    rig_overrule(&rig, CALL_FORCE_START);
    rig_launch(&rig, PROGRAM("--strategy", "idle"));
    AWAIT(&rig, rig_is_whole);
    AWAIT(&rig, is_in_play);
    change_carpet(&rig);
    const char *const before = "{\"robot.command_delay_s\": 0.2, \"robot\": {\"max_speed\": 2.5}, "
                               "\"radio\": {\"kick_gains\": [1, 2, 1.25]}}";
    Line path;
    Line link;
    TEXT_SET(path, "%s/field.json", scratch_folder());
    TEXT_SET(link, "%s.link", path);
    write_file(path, before);
    ck_assert(chmod(path, 0640) == 0 && symlink(path, link) == 0);
    Ending ending = DUGOUT_BESIDE(&rig, "calibrate", "--drive", "--limit", "18", "--config", link);
    ck_assert_msg(ending.status == 0, "%s", ending.err);
    assert_measured(path);
    struct stat status;
    ck_assert(stat(path, &status) == 0 && (status.st_mode & ALLPERMS) == 0640);
    ck_assert_str_eq(rig_snapshot(&rig)->choice.seat, "idle");
    ck_assert_float_gt(rig_snapshot(&rig)->world.ball_model.roll_deceleration, 0.37f);
    TEXT_SET(recording, "%s", snapshot_process(rig_snapshot(&rig), "recorder")->health.address);
    rig_finish(&rig);

    write_file(path, before);
    ck_assert_int_eq(program_run(PROGRAM(DUGOUT, "calibrate", recording, "--config", path)).status,
                     0);
    assert_measured(path);
    write_file(path, "{\"robot\": ");
    ending = program_run(PROGRAM(DUGOUT, "calibrate", recording, "--config", path));
    assert_contains(ending.err, "ends too soon");
    ck_assert_str_eq(program_run(PROGRAM("cat", path)).out, "{\"robot\": ");
}
END_TEST

START_TEST(tracked_vision_shows_the_field_in_the_cameras_frame)
{
    static Packet packet;
    static Arena arena;
    Error error;
    const int fd = udp_listen((Endpoint){LOOPBACK_HOST, 0}, &error);
    rig_open(&rig);
    rig.params.team.color = TEAM_YELLOW;
    rig.params.telemetry.tracked_vision_count = 1;
    rig.params.telemetry.tracked_vision[0] = udp_address(fd);
    rig_overrule(&rig, CALL_HALT);
    rig_launch(&rig, NULL);
    AWAIT(&rig, rig_is_whole);
    const Wire__TrackedPacket *message = NULL;
    for (int waits = 0; !message || message->scene->n_robots < 22 || !message->scene->n_balls;
         waits++) {
        Verdict verdict;
        ck_assert_int_lt(waits, 2000);
        rig_play(&rig, 5 * MILLISECOND);
        message = udp_receive(fd, &packet)
                      ? wire_unpack(&arena, &wire__tracked_packet__descriptor, &packet, &verdict)
                      : NULL;
    }
    ck_assert_uint_eq(strlen(message->uuid), 36);
    ck_assert_double_eq_tol(message->scene->time, (double)time(NULL), 30);
    const Wire__RobotTrack *robot = message->scene->robots[3];
    ck_assert(robot->who->color == 2 && robot->who->id == 3);
    ck_assert_float_eq_tol(robot->position->x,
                           rig.simulator.pitch.robots[TEAM_BLUE][3].state.position.x, 0.05f);
    rig_finish(&rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_drive_and_its_recording_measure_the_same_field);
    tcase_add_test(tests, tracked_vision_shows_the_field_in_the_cameras_frame);
}

/* A robot with its own eyes, through the command and the real processes. */
#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "tests/support/pioneer.h"
#include "tests/support/playing.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define BOX "LINES\n0 0 6000 0\n6000 0 6000 3000\n6000 3000 0 3000\n0 3000 0 0\n"
#define HOME "2D-Map\nCairn: RobotHome 1000 1500 0 \"\" ICON \"Home\"\n"
#define GOALS "Cairn: Goal 2500 1500 0 \"\" ICON \"a\"\nCairn: Goal 4000 1500 0 \"\" ICON \"b\"\n"

static Rig rig;

static const char *setting(const char *key, const char *value)
{
    static Line texts[4];
    static int next;
    char *text = texts[next++ % 4];
    text_format(text, sizeof(Line), "%s=%s", key, value);
    return text;
}

static void await(bool (*condition)(void))
{
    const Nanos give_up = clock_now() + 2 * PATIENCE;
    while (!condition()) {
        ck_assert_msg(clock_now() < give_up, "it never happened");
        clock_sleep(2 * MILLISECOND);
    }
}

START_TEST(each_drill_succeeds)
{
    const char *const names[] = {"two-camera", "one-camera", "reactive",  "stolen",
                                 "blocked",    "tour",       "sonar-tour"};
    const char *runs = _i < 5 ? "4" : "1";
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "drill", names[_i], "--runs", runs, "--json"));
    assert_contains(ending.out, "\"failed_seeds\":[],\"touched\":0");
    ck_assert((strstr(ending.out, "\"moving_obstacles\":0") == NULL) == (_i >= 5));
}
END_TEST

START_TEST(a_deaf_robot_fails_its_tour)
{
    assert_contains(program_run(PROGRAM(DUGOUT, "drill", "sonar-tour", "--runs", "1", "--json",
                                        "--set", "onboard.sonar_angles=", "--set",
                                        "onboard.sonar_x=", "--set", "onboard.sonar_y="))
                        .out,
                    "\"touched\":1");
}
END_TEST

START_TEST(both_of_the_papers_chains_arise)
{
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "drill", "reactive", "--runs", "8", "--trace"));
    assert_contains(ending.out, "a3 circle left > a2 approach from the left > a1 dribble");
    assert_contains(ending.out, "a5 circle right > a4 approach from the right > a1 dribble");
}
END_TEST

START_TEST(a_bad_map_or_setting_is_named)
{
    const char *const cases[][3] = {
        {"2D-Map\n" BOX, "onboard.robot=0", "needs a RobotHome"},
        {HOME BOX "1 2 3\n", "onboard.robot=0", ":8: expected x1 y1 x2 y2"},
        {"type octile\n", "onboard.robot=0", "begins with \"2D-Map\""},
        {HOME BOX "900000 0 0 90000\n", "onboard.robot=0", "square metres"},
        {HOME BOX "900 0 900 3000\n1100 0 1100 3000\n", "onboard.robot=0", "no room"},
        {HOME BOX, "onboard.sonar_x=0", "have 8, 1 and 8 entries"},
        {HOME BOX, "vision.address=224.5.23.2:10006", "multicast group"}};
    const Ending ending = program_run(PROGRAM(DUGOUT, "drill", "tour", "--set",
                                              setting("onboard.map", scratch_text(cases[_i][0])),
                                              "--set", cases[_i][1]));
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.err, cases[_i][2]);
}
END_TEST

static float true_x(void)
{
    TruthFrame truth = {0};
    channel_peek((RingName){rig.instance, RING_TRUTH, NULL}, &truth);
    return truth.blue[0].state.position.x;
}

static bool has_passed_the_first_goal(void)
{
    return true_x() > 2.8f;
}

static bool is_at_the_second(void)
{
    ck_assert_float_gt(true_x(), 2.7f);
    return true_x() > 3.8f;
}

START_TEST(a_live_tour_outlasts_its_world_and_strategy_and_replays)
{
    rig.instance = instance_of_this_process();
    const Program run = program_start(PROGRAM(
        DUGOUT, "run", "--scenario", "sonar-tour", "--set",
        setting("onboard.map", scratch_text(HOME GOALS BOX)), "--set", "simulator.walker_speed=0",
        "--set", "telemetry.destinations=", "--set", setting("recorder.folder", scratch_folder())));
    await(has_passed_the_first_goal);
    ck_assert(rig_signal(&rig, "world", SIGKILL) > 0 && rig_signal(&rig, "strategy", SIGKILL) > 0);
    await(is_at_the_second);
    ck_assert_int_eq(program_end(run, SIGINT).status, 0);
    Line pattern;
    glob_t found;
    TEXT_SET(pattern, "%s/*.dugout", scratch_folder());
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    cJSON *report = cJSON_Parse(
        program_run(PROGRAM(DUGOUT, "replay", found.gl_pathv[0], "--rerun", "--json")).out);
    ck_assert(json_at(report, "stages.world.same")->valueint > 20 &&
              json_at(report, "stages.world.different")->valueint == 0);
    ck_assert_int_eq(json_at(report, "stages.plan.different")->valueint, 0);
    cJSON_Delete(report);
    globfree(&found);
}
END_TEST

/* A robot that stands still, whatever it is told. */
static struct {
    int listener, fd;
    uint8_t bytes[16];
    size_t size;
    uint32_t syncs, sessions;
    bool moving, open;
    Nanos status_ns;
} mock;

static void take_packet(Bytes *reply)
{
    const uint8_t id = mock.bytes[3];
    if (mock.syncs < 3 && mock.size == 6 && id == mock.syncs) {
        mock.sessions += ++mock.syncs == 3;
        if (id == 2) {
            put_pioneer_name(reply, "amigo-sh");
        } else {
            put_pioneer_packet(reply, &id, 1);
        }
    } else if (id == 2) {
        mock.syncs = 0;
    }
    mock.open = mock.syncs == 3 && (mock.open || id == 1);
    mock.moving = id == 11 ? mock.bytes[5] || mock.bytes[6] : mock.moving;
}

static void serve(void)
{
    Bytes reply = {0};
    const int fresh = accept4(mock.listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fresh >= 0) {
        close(mock.fd);
        mock.fd = fresh;
        mock.size = mock.syncs = 0;
        mock.open = false;
    }
    while (read(mock.fd, mock.bytes + mock.size, 1) == 1) {
        mock.size++;
        if (mock.size > 2 && mock.size == 3U + mock.bytes[2]) {
            take_packet(&reply);
            mock.size = 0;
        }
    }
    if (mock.open && clock_now() > mock.status_ns) {
        mock.status_ns = clock_now() + 100 * MILLISECOND;
        put_pioneer_status(&reply, 0, true);
    }
    mock.syncs = reply.size > 0 && write(mock.fd, reply.bytes, reply.size) < 0 ? 0 : mock.syncs;
}

static bool is_driven(void)
{
    serve();
    return mock.moving && mock.open;
}

static bool has_ended(void)
{
    const bool ended = !program_is_running(rig.run);
    serve();
    return ended;
}

static const char *open_mock(bool serial)
{
    mock.listener = mock.fd = -1;
    signal(SIGPIPE, SIG_IGN);
    if (serial) {
        mock.fd = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        ck_assert(grantpt(mock.fd) == 0 && unlockpt(mock.fd) == 0);
        return setting("radio.device", ptsname(mock.fd));
    }
    const struct sockaddr_in any = endpoint_socket_address((Endpoint){LOOPBACK_HOST, 0});
    mock.listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    ck_assert(mock.listener >= 0 &&
              bind(mock.listener, (const struct sockaddr *)&any, sizeof any) == 0 &&
              listen(mock.listener, 1) == 0);
    return setting("radio.address", endpoint_text(udp_address(mock.listener)).text);
}

START_TEST(a_pioneer_is_driven_picked_up_again_and_closed)
{
    Endpoint vision;
    Endpoint referee;
    Error error;
    ck_assert(udp_free_ports((Endpoint *const[]){&vision, &referee}, 2, &error));
    rig.instance = instance_of_this_process();
    /* The mock faces along +y as its wheels count it, which is along +x on the map. */
    rig.run = program_start(PROGRAM(DUGOUT, "run", "--practice", "--strategy", "tour", "--config",
                                    (SOURCE_DIR "/deploy/configs/amigobot.json"), "--vision",
                                    endpoint_text(vision).text, "--referee",
                                    endpoint_text(referee).text, "--set", open_mock(_i), "--set",
                                    setting("onboard.map", scratch_text(HOME GOALS BOX)), "--set",
                                    "telemetry.destinations=", "--set", "recorder.enabled=false"));
    await(is_driven);
    ck_assert(rig_snapshot(&rig)->world.senses.pings[2].heard);
    ck_assert_int_gt(rig_signal(&rig, "radio", SIGKILL), 0);
    const uint32_t sessions = mock.sessions;
    while (mock.sessions == sessions) {
        serve();
        clock_sleep(MILLISECOND);
    }
    await(is_driven);
    kill(rig.run.pid, SIGINT);
    await(has_ended);
    program_end(rig.run, 0);
    ck_assert(!mock.moving && !mock.open);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_drill_succeeds, 0, 7);
    tcase_add_test(tests, a_deaf_robot_fails_its_tour);
    tcase_add_test(tests, both_of_the_papers_chains_arise);
    tcase_add_loop_test(tests, a_bad_map_or_setting_is_named, 0, 7);
    tcase_add_test(tests, a_live_tour_outlasts_its_world_and_strategy_and_replays);
    tcase_add_loop_test(tests, a_pioneer_is_driven_picked_up_again_and_closed, 0, 2);
}

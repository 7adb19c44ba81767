/* `dugout run`, seen from the field. */
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/net/udp.h"
#include "tests/support/bytes.h"
#include "tests/support/log_file.h"
#include "tests/support/playing.h"

#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define REAL_LOG (SHARED_DATA "/logs/robocup-2022.log")

static Rig rig;

static void set_up(void)
{
    rig_open(&rig);
}

static bool has_kicked(const Rig *field)
{
    uint32_t kicks = 0;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        kicks += field->simulator.pitch.robots[TEAM_BLUE][id].kicks;
    }
    return kicks > 0;
}

START_TEST(the_stack_takes_a_kick_off_and_reports_on_itself)
{
    launch_and_drive(&rig);
    ck_assert(rig_play_until(&rig, has_kicked, PATIENCE));
    cJSON *status = cJSON_Parse(rig_play_beside(&rig, PROGRAM(DUGOUT, "status", "--json")).out);
    ck_assert_str_eq(json_at(status, "strategy")->valuestring, "default");
    ck_assert_int_eq(json_at(status, "services.planner.pid")->valueint, rig_pid(&rig, "planner"));
    ck_assert_double_gt(json_at(status, "latency.median_s")->valuedouble, 0);
    cJSON_Delete(status);
    cJSON *world =
        cJSON_Parse(rig_play_beside(&rig, PROGRAM(DUGOUT, "echo", "world", "--count", "1")).out);
    ck_assert_int_eq(cJSON_GetArraySize(json_at(world, "ours")), 11);
    cJSON_Delete(world);
    assert_contains(rig_play_beside(&rig, PROGRAM(DUGOUT, "run", "--sim")).err, "already running");
    ck_assert_int_eq(rig_finish(&rig).status, 0);
    ck_assert_msg(rig_is_still(&rig), "the last packet must stop the robots");
}
END_TEST

static pid_t victim;

static bool planner_is_back(const Rig *field)
{
    const Snapshot *snapshot = rig_snapshot(field);
    const Process *planner = snapshot_process(snapshot, "planner");
    return planner && planner->health.pid != (uint32_t)victim &&
           snapshot->plan.stamp.now_ns > planner->health.started_ns;
}

static uint64_t wanted_packets;

static bool has_enough_packets(const Rig *field)
{
    return field->received >= wanted_packets;
}

START_TEST(radio_keeps_sending_while_the_planner_is_dead)
{
    launch_and_drive(&rig);
    const pid_t radio = rig_pid(&rig, "radio");
    for (int i = 0; i < 10; i++) {
        victim = rig_pid(&rig, "planner");
        ck_assert_int_gt(victim, 0);
        /* With the supervisor frozen nothing can restart it, so these packets are radio's own. */
        kill(rig.run.pid, SIGSTOP);
        kill(victim, SIGKILL);
        wanted_packets = rig.received + 10;
        ck_assert(rig_play_until(&rig, has_enough_packets, PATIENCE));
        ck_assert(i > 0 || rig_play_until(&rig, rig_is_still, PATIENCE));
        kill(rig.run.pid, SIGCONT);
        ck_assert(rig_play_until(&rig, planner_is_back, PATIENCE));
    }
    ck_assert(rig_play_until(&rig, rig_is_driving, PATIENCE));
    ck_assert_int_eq(rig_pid(&rig, "radio"), radio);
    assert_contains(rig_finish(&rig).err, "restarting planner, which was killed by signal 9");
}
END_TEST

static bool has_counted_four_kinds(const Rig *field)
{
    const PacketCounts *counts = &snapshot_process(rig_snapshot(field), "vision")->health.packets;
    return counts->malformed == 1 && counts->oversized == 1 && counts->invalid == 1 &&
           counts->unknown == 1;
}

START_TEST(bad_packets_are_counted_and_play_goes_on)
{
    static const char HUGE[60000];
    launch_and_drive(&rig);
    const Endpoint vision = rig.params.vision.address;
    Bytes frame = camera_frame(0, 1);
    put_ball(&frame, vec2(NAN, 0));
    const Packet *packet = packet_of(&frame, 1, 0);
    udp_send(rig.station.fd, vision, packet->bytes, packet->size);
    udp_send(rig.station.fd, vision, packet->bytes, packet->size - 3);
    udp_send(rig.station.fd, vision, HUGE, sizeof HUGE);
    udp_send(rig.station.fd, vision, "\x78\x01", 2);
    ck_assert(rig_play_until(&rig, has_counted_four_kinds, PATIENCE));
    ck_assert(rig_play_until(&rig, has_kicked, PATIENCE));
    rig_finish(&rig);
}
END_TEST

START_TEST(play_goes_on_when_every_ring_is_removed)
{
    launch_and_drive(&rig);
    instance_remove(rig.instance);
    ck_assert(rig_play_until(&rig, rig_is_whole, PATIENCE));
    victim = rig_signal(&rig, "planner", SIGKILL);
    ck_assert(rig_play_until(&rig, planner_is_back, PATIENCE));
    ck_assert(rig_play_until(&rig, has_kicked, PATIENCE));
    rig_finish(&rig);
}
END_TEST

static bool both_teams_play(const Rig *field)
{
    TruthFrame truth;
    return channel_peek((RingName){field->instance, RING_TRUTH, NULL}, &truth) &&
           vec2_length(truth.blue[3].state.velocity) > 0.2f &&
           vec2_length(truth.yellow[3].state.velocity) > 0.2f;
}

START_TEST(ctrl_c_leaves_no_process_or_ring)
{
    rig.run = program_start(PROGRAM(DUGOUT, "run", "--sim", "--team", "yellow"));
    ck_assert(rig_play_until(&rig, both_teams_play, PATIENCE));
    rig_play(&rig, 1200 * MILLISECOND);
    Name opponent;
    TEXT_SET(opponent, "%s" OPPONENT_SUFFIX, rig.instance);
    static Snapshot stacks[2];
    Error error;
    ck_assert(snapshot_take(&stacks[0], rig.instance, &error));
    ck_assert(snapshot_take(&stacks[1], opponent, &error));
    const Ending ending = rig_finish(&rig);
    ck_assert_int_eq(ending.status, 0);
    assert_contains(ending.out, "Blue 0 : 0 Yellow");
    for (const Snapshot *stack = stacks; stack < stacks + 2; stack++) {
        for (size_t i = 0; i < stack->process_count; i++) {
            ck_assert_int_ne(kill((pid_t)stack->processes[i].health.pid, 0), 0);
        }
    }
    ck_assert_int_ne(access(instance_path(rig.instance, "").text, F_OK), 0);
    ck_assert_int_ne(access(instance_path(opponent, "").text, F_OK), 0);
}
END_TEST

START_TEST(a_run_outlasts_ctrl_z_and_under_nohup_a_hang_up)
{
    rig.run = program_start(PROGRAM("nohup", DUGOUT, "run", "--sim"));
    AWAIT(&rig, rig_is_whole);
    kill(rig.run.pid, SIGHUP);
    kill(rig.run.pid, SIGTSTP);
    hit_and_await_return(&rig, "planner", SIGKILL);
    assert_contains(rig_finish(&rig).err, "not suspended");
}
END_TEST

static void go_quiet(void)
{
    rig.referee_silent = true;
    rig.dead_cameras = ~0U;
}

START_TEST(a_log_is_replayed_through_every_stage)
{
    if (_i && !has_outside_file(REAL_LOG)) {
        return;
    }
    go_quiet();
    rig_launch(&rig, PROGRAM("--replay", _i ? REAL_LOG : simulated_log(2, true, true)));
    ck_assert(rig_play_until(&rig, rig_is_driving, PATIENCE));
    const Ending ending = program_end(rig.run, 0);
    ck_assert_int_eq(ending.status, 0);
    assert_contains(ending.err, _i ? "played all" : "is cut off after");
}
END_TEST

static bool is_listening(const Rig *field)
{
    const Process *vision = snapshot_process(rig_snapshot(field), "vision");
    return snapshot_is_whole(rig_snapshot(field)) &&
           vision->health.stamp.now_ns > vision->health.started_ns;
}

START_TEST(a_real_match_sent_over_the_network_is_played)
{
    if (!has_outside_file(REAL_LOG)) {
        return;
    }
    go_quiet();
    rig_launch(&rig, NULL);
    ck_assert(rig_play_until(&rig, is_listening, PATIENCE));
    GameLog log;
    Error error;
    static Packet packet;
    ck_assert(game_log_open(&log, REAL_LOG, &error));
    const Nanos start = clock_now();
    int driving = 0;
    for (RecordType type; game_log_next(&log, &packet, &type) && packet.arrival_ns < 2 * SECOND;) {
        rig_play(&rig, start + packet.arrival_ns - clock_now());
        station_send(&rig.station, &packet, type);
        driving += rig_is_driving(&rig);
    }
    game_log_close(&log);
    ck_assert_int_gt(driving, 100);
    ck_assert_str_eq(rig_snapshot(&rig)->referee.blue.name, "ER-Force");
    ck_assert_uint_eq(
        packets_refused(&snapshot_process(rig_snapshot(&rig), "vision")->health.packets), 0);
    rig_finish(&rig);
}
END_TEST

START_TEST(the_leagues_multicast_groups_are_the_default)
{
    if (unshare(CLONE_NEWNET) != 0) {
        puts("skipped: no right to make a network namespace for multicast");
        return;
    }
    ck_assert_int_eq(
        program_run(PROGRAM("ip", "link", "set", "lo", "up", "multicast", "on")).status, 0);
    ck_assert_int_eq(program_run(PROGRAM("ip", "route", "add", "224.0.0.0/4", "dev", "lo")).status,
                     0);
    Error error;
    rig.station = (Station){udp_listen((Endpoint){LOOPBACK_HOST, 10301}, &error),
                            TEAM_BLUE,
                            {0xe0051702, 10006},
                            {0xe0051701, 10003}};
    rig.run = program_start(PROGRAM(DUGOUT, "run", "--config", scratch_text("{}")));
    ck_assert(rig_play_until(&rig, rig_is_driving, PATIENCE));
    rig_finish(&rig);
}
END_TEST

static void ip(const char *words)
{
    Line command;
    TEXT_SET(command, "ip %s", words);
    ck_assert_int_eq(program_run(PROGRAM("sh", "-c", command)).status, 0);
}

START_TEST(a_cable_that_comes_late_on_a_second_interface_is_heard)
{
    if (unshare(CLONE_NEWNET) != 0) {
        puts("skipped: no right to make a network namespace for multicast");
        return;
    }
    ip("link set lo up");
    ip("link add wifi up type veth peer name air");
    ip("address add 10.1.0.2/24 dev wifi");
    ip("link set air up");
    ip("route add default dev wifi");
    Error error;
    rig.station = (Station){udp_listen((Endpoint){LOOPBACK_HOST, 10301}, &error), TEAM_BLUE};
    rig.run = program_start(PROGRAM(DUGOUT, "run", "--config", scratch_text("{}")));
    ck_assert(rig_play_until(&rig, is_listening, PATIENCE));

    ip("link add cable up type veth peer name field");
    ip("address add 10.2.0.2/24 dev cable");
    ip("link set field up");
    const struct ip_mreqn cable = {.imr_ifindex = (int)if_nametoindex("cable")};
    close(rig.station.fd);
    rig.station = (Station){udp_listen((Endpoint){0, 10301}, &error),
                            TEAM_BLUE,
                            {0xe0051702, 10006},
                            {0xe0051701, 10003}};
    setsockopt(rig.station.fd, IPPROTO_IP, IP_MULTICAST_IF, &cable, sizeof cable);
    ck_assert(rig_play_until(&rig, rig_is_driving, PATIENCE));
    rig_finish(&rig);
}
END_TEST

START_TEST(the_planner_is_changed_during_play)
{
    rig_launch(&rig, NULL);
    ck_assert(rig_play_until(&rig, rig_is_whole, PATIENCE));
    const pid_t planner = rig_pid(&rig, "planner");
    for (uint32_t method = METHOD_POTENTIAL_FIELD; method > METHOD_TRAJECTORY; method--) {
        const char *name = type_label(type_of_Method(), method);
        ck_assert_int_eq(
            rig_play_beside(&rig, PROGRAM(DUGOUT, "set", "planner.method", name)).status, 0);
        rig_play(&rig, 300 * MILLISECOND);
        ck_assert_msg(rig_play_until(&rig, rig_is_driving, PATIENCE), "%s", name);
    }
    ck_assert_int_eq(rig_pid(&rig, "planner"), planner);
    rig_finish(&rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, the_stack_takes_a_kick_off_and_reports_on_itself);
    tcase_add_test(tests, radio_keeps_sending_while_the_planner_is_dead);
    tcase_add_test(tests, the_planner_is_changed_during_play);
    tcase_add_test(tests, bad_packets_are_counted_and_play_goes_on);
    tcase_add_test(tests, play_goes_on_when_every_ring_is_removed);
    tcase_add_test(tests, ctrl_c_leaves_no_process_or_ring);
    tcase_add_test(tests, a_run_outlasts_ctrl_z_and_under_nohup_a_hang_up);
    tcase_add_loop_test(tests, a_log_is_replayed_through_every_stage, 0, 2);
    tcase_add_test(tests, a_real_match_sent_over_the_network_is_played);
    tcase_add_test(tests, the_leagues_multicast_groups_are_the_default);
    tcase_add_test(tests, a_cable_that_comes_late_on_a_second_interface_is_heard);
}

/* What only systemd does. This runs only inside with-systemd.sh. */
#include "libshared/config/config.h"
#include "tests/support/playing.h"

#include <signal.h>
#include <stdlib.h>

static Rig rig;

static void set_up(void)
{
    ck_assert_msg(rig_manager(), "run this through tests/system/with-systemd.sh");
    rig_open(&rig);
}

static void tear_down(void)
{
    rig_finish(&rig);
}

static Ending shell(const char *script)
{
    return rig_play_beside(&rig, PROGRAM("bash", "-ec", script));
}

/* systemd-analyze reports some faults and still exits with 0. */
START_TEST(systemd_has_no_remarks_on_the_units)
{
    const Ending ending = shell("cd $DUGOUT_TEST_PREFIX\n"
                                "systemd-analyze --man=no --user verify share/systemd/user/*\n"
                                "systemd-analyze --man=no verify lib/systemd/system/*\n"
                                "grep -q '^.SS swap' share/man/man1/dugout.1");
    ck_assert_str_eq(ending.err, "");
    ck_assert_int_eq(ending.status, 0);
}
END_TEST

START_TEST(completion_knows_commands_options_keys_and_rings)
{
    const Ending ending =
        shell("cd $DUGOUT_TEST_PREFIX; . share/bash-completion/completions/dugout\n"
              "try() { COMP_WORDS=(bin/dugout \"$@\"); COMP_CWORD=$#; _dugout; "
              "echo \"${COMPREPLY[*]}\"; }\n"
              "try sw; try run --pra; try set robot.max_spe; try echo wo");
    ck_assert_str_eq(ending.out, "swap\n--practice\nrobot.max_speed\nworld\n");
}
END_TEST

START_TEST(a_reload_takes_a_good_file_and_refuses_a_bad_one)
{
    launch_and_drive(&rig);
    rig.params.robot.max_speed = 2;
    rig_write_config(&rig.params);
    ck_assert_int_eq(rig_systemctl(&rig, "reload", "dugout.target").status, 0);
    ck_assert_float_eq(rig_snapshot(&rig)->settings.params.robot.max_speed, 2);

    write_file(config_default_path(), "{\"robot\": {\"max_sped\": 1}}");
    ck_assert_int_ne(rig_systemctl(&rig, "reload", "dugout.target").status, 0);
    ck_assert_int_ne(rig_systemctl(&rig, "reload", "dugout-config").status, 0);
    assert_contains(DUGOUT_BESIDE(&rig, "doctor", "--duration", "0.3").out, "max_sped");
    ck_assert_int_ne(rig_systemctl(&rig, "reload", "dugout-planner").status, 0);
    hit_and_await_return(&rig, "planner", SIGKILL);
    ck_assert_float_eq(rig_snapshot(&rig)->settings.params.robot.max_speed, 2);
    assert_contains(shell("journalctl --sync; journalctl").out,
                    "did you mean \"robot.max_speed\"?");

    rig_finish(&rig);
    ck_assert_int_ne(rig_systemctl(&rig, "start", "dugout.target").status, 0);
    ck_assert_int_eq(rig_pid(&rig, "radio"), 0);
}
END_TEST

static bool shows_status(const Rig *field)
{
    (void)field;
    return strstr(rig_systemctl(&rig, "show", "dugout-radio").out, "µs from the camera");
}

START_TEST(stages_restart_alone_and_the_whole_keeps_its_choices)
{
    launch_and_drive(&rig);
    AWAIT(&rig, shows_status);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "idle").status, 0);
    const pid_t radio = rig_pid(&rig, "radio");
    ck_assert_int_eq(rig_systemctl(&rig, "restart", "dugout-planner").status, 0);
    /* More often than systemd's default start limit allows. */
    for (int i = 0; i < 7; i++) {
        hit_and_await_return(&rig, "planner", SIGKILL);
    }
    ck_assert_int_eq(rig_pid(&rig, "radio"), radio);
    assert_contains(shell("journalctl --sync; journalctl DUGOUT_SERVICE=strategy@idle").out,
                    "takes over from default");

    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "stop").status, 0);
    ck_assert_int_eq(rig_systemctl(&rig, "restart", "dugout.target").status, 0);
    AWAIT(&rig, rig_is_whole);
    ck_assert_int_ne(rig_pid(&rig, "radio"), radio);
    ck_assert(rig_snapshot(&rig)->stop.stopped);
    ck_assert_str_eq(rig_snapshot(&rig)->choice.seat, "idle");
}
END_TEST

static bool watchdog_has_followed(const Rig *field)
{
    (void)field;
    return strstr(rig_systemctl(&rig, "show", "dugout-planner").out, "WatchdogUSec=35s");
}

START_TEST(the_watchdog_stays_behind_a_long_hang_limit)
{
    launch_and_drive(&rig);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "service.hang_limit_s", "30").status, 0);
    AWAIT(&rig, watchdog_has_followed);
}
END_TEST

static bool all_have_stopped(const Rig *field)
{
    const Snapshot *stack = rig_snapshot(field);
    for (size_t i = 0; i < stack->process_count; i++) {
        if (stack->processes[i].state != PROCESS_STOPPED) {
            return false;
        }
    }
    return stack->process_count > 0;
}

START_TEST(stopping_the_target_stops_the_robots_and_every_process)
{
    launch_and_drive(&rig);
    ck_assert_int_eq(rig_systemctl(&rig, "stop", "dugout.target").status, 0);
    AWAIT(&rig, all_have_stopped);
    AWAIT(&rig, rig_is_still);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, systemd_has_no_remarks_on_the_units);
    tcase_add_test(tests, completion_knows_commands_options_keys_and_rings);
    tcase_add_test(tests, a_reload_takes_a_good_file_and_refuses_a_bad_one);
    tcase_add_test(tests, stages_restart_alone_and_the_whole_keeps_its_choices);
    tcase_add_test(tests, the_watchdog_stays_behind_a_long_hang_limit);
    tcase_add_test(tests, stopping_the_target_stops_the_robots_and_every_process);
}

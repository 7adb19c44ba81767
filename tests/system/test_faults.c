/* The fault table of docs/architecture.md, through real processes. */
#include "libshared/base/array.h"
#include "tests/support/playing.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static Rig rig;
static int moving_packets;

static void set_up(void)
{
    rig_open(&rig);
    launch_and_drive(&rig);
}

static void tear_down(void)
{
    rig_finish(&rig);
}

static void count_moving(Rig *field)
{
    moving_packets += rig_is_driving(field);
}

static const char *const STAGES[] = {"vision", "referee", "world", "strategy", "planner", "radio"};

START_TEST(every_stage_comes_back_and_the_operators_word_survives)
{
    rig_overrule(&rig, CALL_PENALTY_YELLOW);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "robot.max_speed", "1.25").status, 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "stop").status, 0);
    AWAIT(&rig, rig_is_still);
    rig_play(&rig, 100 * MILLISECOND);
    rig_overrule(&rig, CALL_NORMAL_START);
    rig.on_commands = count_moving;
    for (size_t i = 0; i < 2 * COUNT_OF(STAGES); i++) {
        hit_and_await_return(&rig, STAGES[i / 2], i % 2 ? SIGSTOP : SIGKILL);
    }
    ck_assert_int_eq(moving_packets, 0);
    const Snapshot *stack = rig_snapshot(&rig);
    ck_assert(stack->world.game.phase == PHASE_PENALTY && !stack->world.game.ours);
    ck_assert_float_eq(stack->settings.params.robot.max_speed, 1.25f);
    ck_assert_uint_ge(snapshot_process(stack, "planner")->health.restarts, 2);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "resume").status, 0);
    AWAIT(&rig, rig_is_driving);
}
END_TEST

static void switch_off_hang_timers(void)
{
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "service.hang_limit_s", "0").status, 0);
    rig_play(&rig, 200 * MILLISECOND);
}

static bool gate_is(Gate gate, uint32_t id)
{
    return rig_snapshot(&rig)->commands.robots[id].gate == gate;
}

static bool is_halted(const Rig *field)
{
    return gate_is(GATE_HALT, 1) && rig_is_still(field);
}

START_TEST(halt_needs_neither_strategy_nor_planner)
{
    switch_off_hang_timers();
    const pid_t planner = rig_signal(&rig, "planner", SIGSTOP);
    rig_signal(&rig, "strategy", SIGSTOP);
    rig_overrule(&rig, CALL_HALT);
    AWAIT(&rig, is_halted);
    ck_assert_int_eq(rig_signal(&rig, "planner", SIGCONT), planner);
    rig_signal(&rig, "strategy", SIGCONT);
}
END_TEST

START_TEST(a_silent_referee_halts_play_but_not_practice)
{
    rig.referee_silent = true;
    AWAIT(&rig, is_halted);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "referee.practice", "true").status, 0);
    AWAIT(&rig, rig_is_driving);
}
END_TEST

static bool keeper_keeps_alone(const Rig *field)
{
    ProgressFrame progress;
    return rig_snapshot(field)->plan.authority == AUTHORITY_FALLBACK &&
           channel_peek((RingName){field->instance, RING_PROGRESS, NULL}, &progress) &&
           progress.robots[0].skill == SKILL_KEEP_GOAL && progress.robots[1].skill == SKILL_STAND;
}

START_TEST(a_hung_strategy_gives_way_to_the_fallback)
{
    switch_off_hang_timers();
    rig_signal(&rig, "strategy", SIGSTOP);
    AWAIT(&rig, keeper_keeps_alone);
    rig_signal(&rig, "strategy", SIGCONT);
    AWAIT(&rig, rig_is_whole);
}
END_TEST

static bool only_the_keeper_is_stopped(const Rig *field)
{
    return gate_is(GATE_UNSEEN, 0) && gate_is(GATE_OPEN, 1) && rig_is_driving(field);
}

START_TEST(a_dead_camera_stops_only_the_robots_under_it)
{
    rig_overrule(&rig, CALL_FORCE_START);
    rig.simulator.pitch.robots[TEAM_BLUE][1].state.position = vec2(4, 3);
    rig.dead_cameras = 1;
    AWAIT(&rig, only_the_keeper_is_stopped);
    rig.dead_cameras = 3;
    AWAIT(&rig, rig_is_still);
}
END_TEST

static bool is_quarantined(const Rig *field)
{
    return rig_snapshot(field)->plan.authority == AUTHORITY_QUARANTINE;
}

START_TEST(intents_that_crash_the_planner_twice_are_not_obeyed_until_a_swap)
{
    kill(rig_manager_pid(&rig), SIGSTOP);
    rig_signal(&rig, "planner", SIGKILL);
    const char *const *poisoned = PROGRAM((BUILD_DIR "/tests/poisoned-planner"));
    ck_assert_int_eq(rig_play_beside(&rig, poisoned).status, 128 + SIGKILL);
    ck_assert_int_eq(rig_play_beside(&rig, poisoned).status, 128 + SIGKILL);
    kill(rig_manager_pid(&rig), SIGCONT);
    AWAIT(&rig, is_quarantined);
    rig_play(&rig, 500 * MILLISECOND);
    ck_assert(is_quarantined(&rig));
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "idle").status, 0);
    AWAIT(&rig, rig_is_whole);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, every_stage_comes_back_and_the_operators_word_survives);
    tcase_add_test(tests, halt_needs_neither_strategy_nor_planner);
    tcase_add_test(tests, a_silent_referee_halts_play_but_not_practice);
    tcase_add_test(tests, a_hung_strategy_gives_way_to_the_fallback);
    tcase_add_test(tests, a_dead_camera_stops_only_the_robots_under_it);
    tcase_add_test(tests, intents_that_crash_the_planner_twice_are_not_obeyed_until_a_swap);
}

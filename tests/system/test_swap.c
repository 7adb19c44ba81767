#include "libshared/base/array.h"
#include "tests/support/playing.h"
#include "tests/support/swap_watch.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static Rig rig;
static const SwapWatch *watch;
static Line guest;
static const char *wanted_seat;
static uint32_t wanted_serial;

static void set_up(void)
{
    rig_open(&rig);
    TEXT_SET(rig.params.strategy.folder, "%s", scratch_folder());
    TEXT_SET(guest, "%s/guest", rig.params.strategy.folder);
    launch_and_drive(&rig);
    watch = swap_watch_begin(&rig);
}

static void tear_down(void)
{
    rig_finish(&rig);
}

/* "Builds" the strategy named guest. With an empty mood it cannot even start. */
static void build_guest(const char *mood)
{
    char script[512];
    TEXT_SET(script, "#!/bin/sh\n%s\nMOOD=%s exec '" BUILD_DIR "/tests/guest-strategy' \"$@\"\n",
             *mood ? "" : "exit 3", mood);
    write_file(guest, script);
    ck_assert_int_eq(chmod(guest, 0755), 0);
}

static bool is_obeyed(const Rig *field)
{
    ProgressFrame progress;
    return rig_is_whole(field) && text_equal(rig_snapshot(field)->choice.seat, wanted_seat) &&
           channel_peek((RingName){field->instance, RING_PROGRESS, NULL}, &progress) &&
           progress.robots[1].serial == wanted_serial;
}

static void await_in_charge(const char *seat, const char *mood)
{
    wanted_seat = seat;
    wanted_serial = (uint32_t)strlen(mood);
    AWAIT(&rig, is_obeyed);
}

static bool one_strategy_runs(const Rig *field)
{
    const Snapshot *stack = rig_snapshot(field);
    for (size_t i = 0; i < stack->process_count; i++) {
        if (strchr(stack->processes[i].name, '@')) {
            return false;
        }
    }
    return true;
}

static void swap_to(const char *name)
{
    const Ending ending = DUGOUT_BESIDE(&rig, "swap", name);
    ck_assert_msg(ending.status == 0, "%s", ending.err);
}

START_TEST(swaps_lose_no_frame_and_stop_the_old_strategy)
{
    for (int i = 0; i < 11; i++) {
        const char *name = i % 2 ? "default" : "idle";
        Name unit;
        TEXT_SET(unit, "dugout-strategy@%s", name);
        if (rig_manager() && i > 5) {
            ck_assert_int_eq(rig_systemctl(&rig, "start", unit).status, 0);
        } else {
            swap_to(name);
        }
        ck_assert_str_eq(rig_snapshot(&rig)->choice.seat, name);
    }
    AWAIT(&rig, one_strategy_runs);
    ck_assert_uint_gt(watch->plans, 10);
    ck_assert_uint_eq(watch->without_intents, 0);
    rig_play(&rig, 3 * SECOND);
    hit_and_await_return(&rig, "strategy", SIGKILL);
    await_in_charge("idle", "");
}
END_TEST

START_TEST(a_newcomer_that_cannot_start_changes_nothing)
{
    const pid_t old = rig_pid(&rig, "strategy");
    assert_contains(DUGOUT_BESIDE(&rig, "swap", "nobody").err, "no strategy named \"nobody\"");
    assert_contains(DUGOUT_BESIDE(&rig, "swap", "a;b").err, "cannot name a strategy");
    build_guest("");
    const Ending ending = DUGOUT_BESIDE(&rig, "swap", "guest");
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.err, "default stays in charge");
    /* It is not left retrying, to take over whenever its file is mended. */
    rig_play(&rig, 200 * MILLISECOND);
    build_guest("fine");
    rig_play(&rig, 1200 * MILLISECOND);
    ck_assert_int_eq(rig_pid(&rig, "strategy"), old);
    ck_assert_uint_eq(watch->without_intents, 0);
}
END_TEST

static const char *const MOODS[] = {"crash", "nan", "hang", "quit"};

START_TEST(a_newcomer_that_dies_in_its_first_seconds_hands_back)
{
    build_guest(MOODS[_i]);
    swap_to("guest");
    await_in_charge("default", "");
    rig_play(&rig, 500 * MILLISECOND);
    ck_assert(is_obeyed(&rig) && one_strategy_runs(&rig));
}
END_TEST

START_TEST(a_rebuild_of_the_same_name_takes_over_unless_it_is_broken)
{
    build_guest("one");
    swap_to("guest");
    await_in_charge("guest", "one");
    ck_assert(!snapshot_process(rig_snapshot(&rig), "strategy")->health.realtime);
    build_guest("crash");
    swap_to("guest");
    await_in_charge("guest", "one");
    build_guest("better");
    swap_to("guest");
    await_in_charge("guest:2", "better");
    assert_contains(DUGOUT_BESIDE(&rig, "status", "--json").out, "\"strategy\":\"guest\"");
    AWAIT(&rig, one_strategy_runs);
    ck_assert_uint_eq(watch->without_intents, 0);
}
END_TEST

START_TEST(a_shadow_runs_and_is_not_obeyed)
{
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "idle", "--shadow").status, 0);
    assert_contains(DUGOUT_BESIDE(&rig, "echo", "intent@idle:shadow", "--count", "3").out,
                    "\"skill\":\"stand\"");
    ck_assert_str_eq(rig_snapshot(&rig)->choice.seat, "default");
    ck_assert(!one_strategy_runs(&rig));
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "idle", "--no-shadow").status, 0);
    AWAIT(&rig, one_strategy_runs);
}
END_TEST

START_TEST(a_script_may_start_the_strategy_and_stay)
{
    write_file(guest,
               "#!/bin/sh\nMOOD=wrapped '" BUILD_DIR "/tests/guest-strategy' \"$@\"\nexit\n");
    ck_assert_int_eq(chmod(guest, 0755), 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "guest", "--shadow").status, 0);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "swap", "guest", "--no-shadow").status, 0);
    AWAIT(&rig, one_strategy_runs);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, swaps_lose_no_frame_and_stop_the_old_strategy);
    tcase_add_test(tests, a_newcomer_that_cannot_start_changes_nothing);
    tcase_add_loop_test(tests, a_newcomer_that_dies_in_its_first_seconds_hands_back, 0,
                        COUNT_OF(MOODS));
    tcase_add_test(tests, a_rebuild_of_the_same_name_takes_over_unless_it_is_broken);
    tcase_add_test(tests, a_shadow_runs_and_is_not_obeyed);
    tcase_add_test(tests, a_script_may_start_the_strategy_and_stay);
}

/* What the system tests share: one rig, and waits that fail the test. */
#pragma once

#include "libshared/base/text.h"
#include "tests/runner.h"
#include "tests/support/rig.h"

/* Long enough for a loaded machine. No test asserts how soon anything happens. */
#define PATIENCE (20 * SECOND)

#define AWAIT(rig, condition)                                                                      \
    ck_assert_msg(rig_play_until(rig, condition, PATIENCE), "never: " #condition)

/* Runs the command while play goes on. */
#define DUGOUT_BESIDE(rig, ...) rig_play_beside(rig, PROGRAM(DUGOUT, __VA_ARGS__))

static inline void launch_and_drive(Rig *rig)
{
    rig_launch(rig, NULL);
    AWAIT(rig, rig_is_whole);
    AWAIT(rig, rig_is_driving);
}

/* Sends the signal, and plays until a new process has taken the victim's place. */
static inline void hit_and_await_return(Rig *rig, const char *process, int number)
{
    const pid_t victim = rig_signal(rig, process, number);
    ck_assert_int_gt(victim, 0);
    for (int waits = 0; rig_pid(rig, process) == victim || rig_pid(rig, process) == 0; waits++) {
        ck_assert_msg(waits < 2000, "%s never came back", process);
        rig_play(rig, 10 * MILLISECOND);
    }
    rig_play(rig, 100 * MILLISECOND);
    AWAIT(rig, rig_is_whole);
}

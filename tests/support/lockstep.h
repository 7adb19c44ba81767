/* For tests that play a Bout named `bout`. */
#pragma once

#include "services/cli/lockstep/bout.h"
#include "tests/runner.h"

#define PLAY_UNTIL(condition, limit_s)                                                             \
    for (const Nanos give_up = bout.now + (limit_s) * SECOND; !(condition);                        \
         bout_play(&bout, SECOND / 100)) {                                                         \
        ck_assert_msg(bout.now < give_up, "never: " #condition);                                   \
    }

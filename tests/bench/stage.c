/* What the benchmarks of a running stack begin with. */
#include "libshared/base/clock.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

uint32_t bench_seed(void)
{
    static uint32_t seed;
    const char *given = getenv("DUGOUT_BENCH_SEED");
    if (!seed) {
        seed = (uint32_t)option_number("seed", given, (double)(clock_unix() % 1000000 + 1), 1, 1e9);
        fprintf(stderr, "DUGOUT_BENCH_SEED=%u\n", seed);
    }
    return seed;
}

void bench_heading(const char *title)
{
    printf("| **%s** | |\n", title);
}

void bench_open(Rig *rig)
{
    rig_open(rig);
    rig->params.simulator.seed = bench_seed();
    simulator_start(&rig->simulator, &rig->params.simulator, clock_now());
}

void bench_launch(Rig *rig, const char *title)
{
    rig_launch(rig, NULL);
    if (!rig_play_until(rig, rig_is_whole, 10 * SECOND) ||
        !rig_play_until(rig, rig_is_driving, 10 * SECOND)) {
        quit(EXIT_FAILURE, "the stack did not start: %s", rig_finish(rig).err);
    }
    if (title) {
        printf("| **%s, under %s** | |\n", title, rig_manager() ? "systemd" : "`dugout run`");
    }
}

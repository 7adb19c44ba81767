#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/samples.h"
#include "tests/support/swap_watch.h"

#include <inttypes.h>
#include <stdio.h>

int bench_swaps(int argc, char **argv)
{
    const char *count = NULL;
    options_parse(
        &(Usage){"dugout-bench swaps",
                 "Swaps strategies during play; under systemd, every third by plain systemctl.",
                 NULL, (Option[]){{"swaps", "N", "How many (default: 1000)", &count, 0}, {0}}},
        argc, argv);
    const int swaps = (int)option_number("swaps", count, 1000, 1, 1e5);
    static Rig rig;
    static Samples delays;
    bench_open(&rig);
    bench_launch(&rig, "Swaps");
    const SwapWatch *watch = swap_watch_begin(&rig);
    int failed = 0;
    for (int i = 0; i < swaps; i++) {
        const char *name = i % 2 ? "default" : "idle";
        Name unit;
        TEXT_SET(unit, "dugout-strategy@%s", name);
        const Nanos before = clock_now();
        const Ending ending = rig_manager() && i % 3 == 0
                                  ? rig_systemctl(&rig, "start", unit)
                                  : rig_play_beside(&rig, PROGRAM(DUGOUT, "swap", name));
        rig_play(&rig, (i % 2 ? 60 : 25) * MILLISECOND);
        failed += ending.status != 0 || watch->changed_ns < before ||
                  !text_equal(rig_snapshot(&rig)->choice.seat, name);
        samples_add(&delays, milliseconds(watch->changed_ns - before));
    }
    const SwapWatch tally = *watch;
    rig_finish(&rig);
    samples_print(&delays, "Command to the first plan from the newcomer", "ms");
    printf("| Swaps that failed | %d |\n| Plans without intents | %" PRIu64 " of %" PRIu64 " |\n"
           "| World frames with no plan | %" PRIu64 " |\n"
           "| Plans from the frame before's intents | %" PRIu64 " |\n",
           failed, tally.without_intents, tally.plans, tally.skipped, tally.late);
    return failed > 0 || tally.without_intents > 0;
}

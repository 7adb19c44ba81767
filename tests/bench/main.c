#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    Benchmark *run;
    const char *about;
} BENCHMARKS[] = {
    {"latency", bench_latency, "Camera packet to command, CPU, memory and start-up"},
    {"observers", bench_observers,
     "What the recorder and consoles cost; a recording's size and seeks"},
    {"tracking", bench_tracking, "The world model against the truth of a log, and its cost"},
    {"kicks", bench_kicks, "How soon kicks and chips are known, in the simulator"},
    {"calibration", bench_calibration, "The calibration's fits, on real kicks and a real robot"},
    {"planners", bench_planners, "Each planner's step for 11 robots, in a match"},
    {"bezier", bench_bezier, "The genetic search against its paper's three curves"},
    {"search", bench_search, "The path search's cost by crowd, on the vector and portable paths"},
    {"traffic", bench_traffic, "Crashes and tracking error among swerving opponents"},
    {"rogue", bench_rogue, "The fouls of a strategy that tries to commit them"},
    {"control", bench_control, "Step responses of the three controllers"},
    {"physics", bench_physics, "How fast the simulator runs alone"},
    {"chaos", bench_chaos, "Kills and freezes every process at random during play"},
    {"swaps", bench_swaps, "Swaps the strategy again and again during play"},
    {"stalls", bench_stalls, "Radio's timing and HALT while other things are stalled"},
};

void bench_begin(Rig *rig)
{
    rig_open(rig);
    rig_launch(rig, NULL);
    if (!rig_play_until(rig, rig_is_whole, 10 * SECOND) ||
        !rig_play_until(rig, rig_is_driving, 10 * SECOND)) {
        quit(EXIT_FAILURE, "the stack did not start: %s", rig_finish(rig).err);
    }
    printf("| Under %s%s | |\n| --- | --- |\n", rig_manager() ? rig_manager() : "`dugout run`",
           rig_manager() ? " units" : "");
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(BENCHMARKS); i++) {
        if (text_equal(argv[1], BENCHMARKS[i].name)) {
            return BENCHMARKS[i].run(argc - 1, argv + 1);
        }
    }
    puts("Usage: dugout-bench NAME [OPTIONS]\n");
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        printf("  %-12s %s\n", BENCHMARKS[i].name, BENCHMARKS[i].about);
    }
    return EXIT_USAGE;
}

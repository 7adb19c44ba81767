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
    /* Whether its rows are part of the table that `all` prints. */
    bool in_table;
} BENCHMARKS[] = {
    {"latency", bench_latency, "Camera packet to command, CPU, memory and start-up", true},
    {"interfaces", bench_interfaces, "The command, OSC, the console and the kits, during play",
     true},
    {"chaos", bench_chaos, "Kills and freezes every process at random during play", true},
    {"swaps", bench_swaps, "Swaps the strategy again and again during play", true},
    {"stalls", bench_stalls, "Radio's timing and HALT while other things stall or flood", true},
    {"observers", bench_observers,
     "What the recorder and consoles cost; a recording's size and seeks", true},
    {"commands", bench_commands, "Each command that works on files, at two sizes", true},
    {"physics", bench_physics, "How fast the simulator runs alone", true},
    {"soak", bench_soak, "An hour of play with random faults"},
    {"tracking", bench_tracking, "The world model against the truth of a log, and its cost"},
    {"kicks", bench_kicks, "How soon kicks and chips are known, in the simulator"},
    {"calibration", bench_calibration, "The calibration's fits, on real kicks and a real robot"},
    {"planners", bench_planners, "Each planner's step for 11 robots, in a match"},
    {"bezier", bench_bezier, "The genetic search against its paper's three curves"},
    {"search", bench_search, "The path search's cost by crowd, on the vector and portable paths"},
    {"traffic", bench_traffic, "Crashes and tracking error among swerving opponents"},
    {"rogue", bench_rogue, "The fouls of a strategy that tries to commit them"},
    {"control", bench_control, "Step responses of the three controllers"},
};

/* Each runs in a process of its own. */
static int run_all(void)
{
    int status = EXIT_SUCCESS;
    puts("| measure | figure |\n| --- | --- |");
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS) && BENCHMARKS[i].in_table; i++) {
        fflush(stdout);
        const Ending ending = program_run(PROGRAM("/proc/self/exe", BENCHMARKS[i].name));
        fputs(ending.out, stdout);
        fputs(ending.err, stderr);
        status |= ending.status != 0;
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 2 && text_equal(argv[1], "all")) {
        return run_all();
    }
    for (size_t i = 0; argc > 1 && i < COUNT_OF(BENCHMARKS); i++) {
        if (text_equal(argv[1], BENCHMARKS[i].name)) {
            return BENCHMARKS[i].run(argc - 1, argv + 1);
        }
    }
    puts("Usage: dugout-bench NAME [OPTIONS]\n\n  all          Those marked *, as one table: about "
         "20 minutes");
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        printf("%c %-12s %s\n", BENCHMARKS[i].in_table ? '*' : ' ', BENCHMARKS[i].name,
               BENCHMARKS[i].about);
    }
    return EXIT_USAGE;
}

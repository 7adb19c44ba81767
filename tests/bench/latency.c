#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/empty_chain.h"
#include "tests/bench/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STARTS = 10
};

typedef struct {
    double cpu_s, resident_mb;
    int processes;
    /* Without `dugout run`, as under systemd. */
    double services_mb;
} Footprint;

static void add_process(Footprint *footprint, pid_t pid)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    char text[128];
    TEXT_SET(text, "/proc/%d/statm", pid);
    FILE *statm = fopen(text, "re");
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0 || !statm ||
        !fgets(text, sizeof text, statm)) {
        quit(EXIT_FAILURE, "a process died during the benchmark");
    }
    fclose(statm);
    footprint->cpu_s += (double)timespec_nanos(used) / SECOND;
    footprint->resident_mb += strtod(strchr(text, ' '), NULL) * getpagesize() / 1e6;
    footprint->processes++;
}

/* Every process of the stack, and `dugout run` itself. Shared pages count once for each. */
static Footprint measure_footprint(const Rig *rig)
{
    Footprint footprint = {0};
    const Snapshot *snapshot = rig_snapshot(rig);
    for (size_t i = 0; i < snapshot->process_count; i++) {
        add_process(&footprint, (pid_t)snapshot->processes[i].health.pid);
    }
    footprint.services_mb = footprint.resident_mb;
    if (!rig_manager()) {
        add_process(&footprint, rig->run.pid);
    }
    return footprint;
}

/* With the cameras and the referee already sending. */
static void measure_starts(Rig *rig, const char *const *extra, Samples *starts)
{
    rig_play(rig, 200 * MILLISECOND);
    for (int i = 0; i < STARTS; i++) {
        const Nanos before = clock_now();
        rig_launch(rig, extra);
        if (!rig_play_until(rig, rig_is_driving, 5 * SECOND)) {
            quit(EXIT_FAILURE, "the stack never moved a robot: %s", rig_finish(rig).err);
        }
        samples_add(starts, (double)(rig->received_ns - before) / MILLISECOND);
        rig_finish(rig);
        rig_play(rig, (50 + 7 * i) * MILLISECOND);
    }
}

int bench_latency(int argc, char **argv)
{
    const char *duration = NULL;
    const char *setting = NULL;
    const Usage usage = {"dugout-bench latency",
                         "Plays 11 v 11 against `dugout run`, and times it from outside.", NULL,
                         (Option[]){{"duration", "SECONDS", "Of play (default: 60)", &duration, 0},
                                    {"set", "KEY=VALUE", "A parameter for the stack", &setting, 0},
                                    {0}}};
    options_parse(&usage, argc, argv);
    const double duration_s = option_number("duration", duration, 60, 1, 1800);
    const char *const *extra = setting ? PROGRAM("--set", setting) : NULL;
    static Rig rig;
    static Samples pipeline;
    static Samples empty;
    static Samples starts;
    rig_open(&rig);
    measure_starts(&rig, extra, &starts);

    rig_launch(&rig, extra);
    rig_play(&rig, 2 * SECOND);
    const Footprint before = measure_footprint(&rig);
    stopwatch_run(&rig, (Nanos)(duration_s * SECOND), &pipeline);
    const Footprint after = measure_footprint(&rig);
    const bool realtime = snapshot_process(rig_snapshot(&rig), "radio")->health.realtime;
    rig_finish(&rig);
    const SimulatorParams *cameras = &rig.params.simulator;
    empty_chain_measure(rig.instance, nanos(1 / cameras->camera_rate / (float)cameras->cameras),
                        (Nanos)(duration_s * SECOND) / 3, &empty);

    printf("| %s real-time rights | |\n| --- | --- |\n", realtime ? "With" : "Without");
    samples_print(&pipeline, "Camera packet to command", "µs");
    samples_print(&empty, "Empty five-process chain", "µs");
    printf("| Ratio of the medians | %.1f |\n",
           samples_percentile(&pipeline, 50) / samples_percentile(&empty, 50));
    printf("| CPU, all %d processes | %.3f core |\n| Resident memory, summed | %.1f MB, of which "
           "the services %.1f |\n",
           after.processes, (after.cpu_s - before.cpu_s) / duration_s, after.resident_mb,
           after.services_mb);
    samples_print(&starts, "Start to first moving command", "ms");
    return EXIT_SUCCESS;
}

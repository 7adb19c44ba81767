#include "libshared/base/clock.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/empty_chain.h"
#include "tests/bench/footprint.h"
#include "tests/bench/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int STARTS = 10;

/* The services, and `dugout run` itself. */
static Footprint measure_footprint(const Rig *rig)
{
    Footprint footprint = footprint_of_services(rig);
    if (!rig_manager()) {
        footprint_add(&footprint, rig->run.pid);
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
    bench_open(&rig);
    measure_starts(&rig, extra, &starts);

    rig_launch(&rig, extra);
    rig_play(&rig, 2 * SECOND);
    const Footprint before = measure_footprint(&rig);
    stopwatch_run(&rig, (Nanos)(duration_s * SECOND), &pipeline);
    const Footprint after = measure_footprint(&rig);
    const double services_mb = footprint_of_services(&rig).resident_mb;
    const bool realtime = snapshot_process(rig_snapshot(&rig), "radio")->health.realtime;
    rig_finish(&rig);
    const SimulatorParams *cameras = &rig.params.simulator;
    empty_chain_measure(rig.instance, nanos(1 / cameras->camera_rate / (float)cameras->cameras),
                        (Nanos)(duration_s * SECOND) / 3, &empty);

    bench_heading(realtime ? "The pipeline, with real-time rights"
                           : "The pipeline, without real-time rights");
    samples_print(&pipeline, "Camera packet to command", "µs");
    samples_print(&empty, "Empty five-process chain", "µs");
    printf("| Ratio of the medians | %.1f |\n",
           samples_percentile(&pipeline, 50) / samples_percentile(&empty, 50));
    printf("| CPU, all %d processes | %.3f core |\n| Resident memory, summed | %.1f MB, of which "
           "the services %.1f |\n",
           after.processes, (after.cpu_s - before.cpu_s) / duration_s, after.resident_mb,
           services_mb);
    samples_print(&starts, "Start to first moving command", "ms");
    return EXIT_SUCCESS;
}

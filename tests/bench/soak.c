/* Play with a fault every few seconds. A leak shows only in a process that lives long, so half
 * of them are spared in the first half of the run, and the others in the second. */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/footprint.h"
#include "tests/bench/stopwatch.h"
#include "tests/bench/viewer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* An observer that is frozen takes this long to be replaced. */
#define LONGEST_RECOVERY (30 * SECOND)
#define CALM (2 * SECOND)
#define MEMORY_SLACK 1.05
#define LATENCY_SLACK 1.5

constexpr int PERIODS = 6;
constexpr int VICTIMS_A_HALF = 4;

typedef struct {
    Rig rig;
    Random random;
    int half;
} Soak;

typedef struct {
    Footprint footprint;
    double median_us;
} Period;

static void hit_process(Soak *soak)
{
    static const char *const VICTIMS[2][VICTIMS_A_HALF] = {
        {"vision", "planner", "referee", "recorder"}, {"world", "radio", "telemetry", "console"}};
    rig_signal(&soak->rig, VICTIMS[soak->half][random_next(&soak->random) % VICTIMS_A_HALF],
               random_chance(&soak->random, 0.7f) ? SIGKILL : SIGSTOP);
}

static void swap_there_and_back(Rig *rig)
{
    rig_play_beside(rig, PROGRAM(DUGOUT, "swap", "simple"));
    rig_play_beside(rig, PROGRAM(DUGOUT, "swap", "default"));
}

static void operate(Soak *soak)
{
    if (soak->half == 0) {
        rig_play_beside(&soak->rig, PROGRAM(DUGOUT, "set", "robot.max_speed",
                                            random_chance(&soak->random, 0.5f) ? "3" : "2.8"));
    } else if (random_chance(&soak->random, 0.5f)) {
        rig_signal(&soak->rig, "strategy", SIGKILL);
    } else {
        swap_there_and_back(&soak->rig);
    }
}

static void stop_and_resume(Soak *soak)
{
    rig_play_beside(&soak->rig, PROGRAM(DUGOUT, "stop"));
    rig_play(&soak->rig, SECOND / 2);
    rig_play_beside(&soak->rig, PROGRAM(DUGOUT, "resume"));
}

static void lose_a_sender(Soak *soak)
{
    Rig *rig = &soak->rig;
    rig->dead_cameras = (uint32_t)(random_next(&soak->random) % 4);
    rig->referee_silent = rig->dead_cameras == 0;
    rig_play(rig, nanos(random_between(&soak->random, 0.1f, 3)));
    rig->dead_cameras = 0;
    rig->referee_silent = false;
}

static void send_junk(Soak *soak)
{
    static Packet junk;
    for (int i = 0; i < 100; i++) {
        junk.size = 1 + random_next(&soak->random) % 1400;
        for (size_t at = 0; at < junk.size; at++) {
            junk.bytes[at] = (uint8_t)random_next(&soak->random);
        }
        station_send(&soak->rig.station, &junk, i % 2 ? RECORD_VISION : RECORD_REFEREE);
    }
}

static void lose_a_viewer(Soak *soak)
{
    const pid_t viewer = viewer_start(console_port(&soak->rig));
    rig_play(&soak->rig, nanos(random_between(&soak->random, 0.1f, 1)));
    viewer_end(viewer);
}

/* The observers too. */
static bool is_all_well(const Rig *rig)
{
    const char *const observers[] = {"telemetry", "recorder", "console"};
    bool well = rig_is_whole(rig);
    const Snapshot *stack = rig_snapshot(rig);
    for (size_t i = 0; i < COUNT_OF(observers); i++) {
        const Process *observer = snapshot_process(stack, observers[i]);
        well &= observer && observer->state == PROCESS_RUNNING &&
                stack->now - observer->health.stamp.now_ns < SECOND;
    }
    return well;
}

/* A folder that is being listed, or a viewer that is leaving, holds a descriptor for a moment. A
 * restarted console opens its rings only once it is looked at. */
static Footprint settled_footprint(Rig *rig)
{
    const pid_t viewer = viewer_start(console_port(rig));
    rig_play(rig, SECOND);
    viewer_end(viewer);
    Footprint least = footprint_of_services(rig);
    for (int look = 0; look < 10; look++) {
        rig_play(rig, 130 * MILLISECOND);
        const Footprint now = footprint_of_services(rig);
        least = now.descriptors < least.descriptors ? now : least;
    }
    return least;
}

static Period play_period(Soak *soak, Nanos until, int minute)
{
    static void (*const FAULTS[])(Soak *) = {hit_process, hit_process,     hit_process,
                                             operate,     stop_and_resume, lose_a_sender,
                                             send_junk,   lose_a_viewer};
    static Samples latencies;
    Rig *rig = &soak->rig;
    int faults = 0;
    for (latencies.count = 0; clock_now() < until; faults++) {
        FAULTS[random_next(&soak->random) % COUNT_OF(FAULTS)](soak);
        rig_play(rig, CALM);
        if (!rig_play_until(rig, is_all_well, LONGEST_RECOVERY)) {
            quit(EXIT_FAILURE, "the stack did not recover:\n%s",
                 program_run(PROGRAM(DUGOUT, "status")).out);
        }
        if (rig->simulator.umpire.stage == STAGE_FINISHED) {
            simulator_play_again(&rig->simulator, &rig->params.simulator);
        }
        stopwatch_run(rig, CALM, &latencies);
    }
    const Period period = {settled_footprint(rig), samples_percentile(&latencies, 50)};
    printf("| To minute %d, %d faults: memory; descriptors; latency, median / p99 | %.1f MB; %d; "
           "%.0f / %.0f µs |\n",
           minute, faults, period.footprint.resident_mb, period.footprint.descriptors,
           period.median_us, samples_percentile(&latencies, 99));
    fflush(stdout);
    return period;
}

int bench_soak(int argc, char **argv)
{
    const char *length = NULL;
    options_parse(
        &(Usage){"dugout-bench soak",
                 "Plays with random faults, and fails if memory, descriptors or latency grow.",
                 NULL, (Option[]){{"minutes", "N", "How long (default: 60)", &length, 0}, {0}}},
        argc, argv);
    const double minutes = option_number("minutes", length, 60, 1, 1440);
    static Soak soak;
    soak.random = (Random){bench_seed()};
    bench_open(&soak.rig);
    bench_launch(&soak.rig, "Soak");
    /* The other strategy's rings stay once they are made, and are no leak. */
    swap_there_and_back(&soak.rig);
    rig_play(&soak.rig, CALM);
    const Nanos start = clock_now();
    Period periods[PERIODS];
    for (int i = 0; i < PERIODS; i++) {
        const double minute = minutes * (i + 1) / PERIODS;
        soak.half = 2 * i / PERIODS;
        periods[i] = play_period(&soak, start + (Nanos)(minute * 60 * SECOND), (int)minute);
    }
    rig_finish(&soak.rig);
    bool flat = true;
    for (const Period *first = periods; first < periods + PERIODS; first += PERIODS / 2) {
        const Period *last = first + PERIODS / 2 - 1;
        flat &= last->footprint.resident_mb < MEMORY_SLACK * first->footprint.resident_mb &&
                last->footprint.descriptors <= first->footprint.descriptors &&
                last->median_us < LATENCY_SLACK * first->median_us;
    }
    return flat ? EXIT_SUCCESS : EXIT_FAILURE;
}

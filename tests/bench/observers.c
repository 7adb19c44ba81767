#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/math/random.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/stopwatch.h"
#include "tests/bench/viewer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int CONSOLES = 5;
constexpr int SEEKS = 200;

static void signal_observers(const pid_t *pids, int number)
{
    for (int i = 0; i < CONSOLES + 2; i++) {
        kill(pids[i], number);
    }
}

/* Taken in turns, so that a drift of the machine or of the match falls on both alike. */
static void compare_latency(Rig *rig, int rounds)
{
    static Samples with;
    static Samples without;
    pid_t pids[CONSOLES + 2] = {[CONSOLES] = rig_pid(rig, "recorder"), rig_pid(rig, "console")};
    for (int i = 0; i < CONSOLES; i++) {
        pids[i] = viewer_start(console_port(rig));
    }
    for (int round = 0; round < rounds; round++) {
        signal_observers(pids, SIGSTOP);
        stopwatch_run(rig, SECOND, &without);
        signal_observers(pids, SIGCONT);
        rig_play(rig, 100 * MILLISECOND);
        stopwatch_run(rig, SECOND, &with);
    }
    for (int i = 0; i < CONSOLES; i++) {
        viewer_end(pids[i]);
    }
    samples_print(&without, "Latency, recorder and console frozen", "µs");
    samples_print(&with, "Latency, recording with five consoles open", "µs");
    printf("| Added to the median | %.1f%% |\n",
           100 * (samples_percentile(&with, 50) / samples_percentile(&without, 50) - 1));
}

static void time_seeks(const char *path, uint32_t port, double duration_s)
{
    static Samples seeks;
    Random random = {bench_seed()};
    const Nanos start = clock_now();
    const Program replay = program_start(PROGRAM(DUGOUT, "replay", path));
    int fd = -1;
    while ((fd = viewer_connect(port)) < 0 && program_is_running(replay)) {
        clock_sleep(MILLISECOND);
    }
    viewer_fetch(fd, duration_s);
    printf("| `dugout replay` to its last moment shown | %.0f ms |\n",
           milliseconds(clock_now() - start));
    for (int i = 0; i < SEEKS; i++) {
        const Nanos before = clock_now();
        viewer_fetch(fd, (double)random_between(&random, 0, 1) * duration_s);
        samples_add(&seeks, milliseconds(clock_now() - before));
    }
    samples_print(&seeks, "Seek to a random moment", "ms");
    close(fd);
    program_end(replay, SIGINT);
}

static double megabytes(const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    return (double)file.st_size / 1e6;
}

int bench_observers(int argc, char **argv)
{
    const char *duration = NULL;
    options_parse(
        &(Usage){
            "dugout-bench observers",
            "Times play beside the recorder and consoles, then records a match.", NULL,
            (Option[]){{"duration", "SECONDS", "Of the match (default: 600)", &duration, 0}, {0}}},
        argc, argv);
    const double duration_s = option_number("duration", duration, 600, 1, 7200);
    static Rig rig;
    bench_open(&rig);
    bench_launch(&rig, "Observers");
    rig_play(&rig, SECOND);
    compare_latency(&rig, 30);
    rig_finish(&rig);

    bench_launch(&rig, NULL);
    rig_play(&rig, (Nanos)(duration_s * SECOND));
    Line path;
    Line log;
    TEXT_SET(path, "%s", snapshot_process(rig_snapshot(&rig), "recorder")->health.address);
    TEXT_SET(log, "%.*s.log.gz", (int)(strlen(path) - strlen(".dugout")), path);
    rig_finish(&rig);
    printf("| %.0f s of play: recording, and official log | %.1f and %.1f MB |\n", duration_s,
           megabytes(path), megabytes(log));
    time_seeks(path, rig.params.console.address.port + 1, duration_s);
    return EXIT_SUCCESS;
}

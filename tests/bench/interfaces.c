/* A running stack, through each way in: the command, OSC, the console and the two kits. */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/net/udp.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/footprint.h"
#include "tests/bench/stopwatch.h"
#include "tests/bench/viewer.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SPAN (5 * SECOND)

constexpr int CALLS = 15;
constexpr int MOST_VIEWERS = 10;

static Samples samples;
static int osc_fd;

static void call(Rig *rig, const char *const *argv)
{
    const Ending ending = rig_play_beside(rig, argv);
    if (ending.status != 0) {
        quit(EXIT_FAILURE, "`dugout %s` failed: %s", argv[1], ending.err);
    }
}

/* The field waits meanwhile, which is only for a moment, so that the end is seen at once. */
static void time_commands(Rig *rig)
{
    const char *const *const commands[] = {
        PROGRAM(DUGOUT, "status"),         PROGRAM(DUGOUT, "stop"),
        PROGRAM(DUGOUT, "resume"),         PROGRAM(DUGOUT, "set", "robot.max_speed", "3"),
        PROGRAM(DUGOUT, "config", "load"), PROGRAM(DUGOUT, "playbook", "show"),
        PROGRAM(DUGOUT, "console"),        PROGRAM(DUGOUT, "echo", "world", "--count", "1")};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        call(rig, commands[i]);
        samples.count = 0;
        while (samples.count < CALLS) {
            const Nanos before = clock_now();
            program_run(commands[i]);
            samples_add(&samples, milliseconds(clock_now() - before));
            rig_play(rig, 20 * MILLISECOND);
        }
        printf("| `dugout %s`, median | %.1f ms |\n", commands[i][1],
               samples_percentile(&samples, 50));
    }
    const Nanos before = clock_now();
    rig_play_beside(rig, PROGRAM(DUGOUT, "doctor"));
    printf("| `dugout doctor`, which listens to the field | %.1f s |\n",
           milliseconds(clock_now() - before) / 1000);
}

static void hear_osc(Rig *rig)
{
    static const char SEEN[] = "/dugout/ball/seen_ns\0\0\0\0,h\0";
    static Packet packet;
    (void)rig;
    while (udp_receive(osc_fd, &packet)) {
        const char *found = memmem(packet.bytes, packet.size, SEEN, sizeof SEEN);
        uint64_t seen_ns = 0;
        if (found) {
            memcpy(&seen_ns, found + sizeof SEEN, sizeof seen_ns);
            samples_add(&samples, milliseconds(packet.arrival_ns - (Nanos)be64toh(seen_ns)));
        }
    }
}

static double cpu_s_of(const Rig *rig, const char *process)
{
    Footprint footprint = {0};
    footprint_add(&footprint, rig_pid(rig, process));
    return footprint.cpu_s;
}

static void time_osc(Rig *rig, const Params *params, const char *how)
{
    rig_write_config(params);
    call(rig, PROGRAM(DUGOUT, "config", "load"));
    hear_osc(rig);
    samples.count = 0;
    const double before_s = cpu_s_of(rig, "telemetry");
    rig->on_commands = hear_osc;
    rig_play(rig, SPAN);
    rig->on_commands = NULL;
    printf("| OSC, %s: age of the ball's sighting at the listener, median; CPU | %.1f ms; %.3f "
           "core |\n",
           how, samples_percentile(&samples, 50),
           (cpu_s_of(rig, "telemetry") - before_s) / (double)seconds(SPAN));
}

static void time_telemetry(Rig *rig)
{
    Error error;
    osc_fd = udp_listen(rig->params.telemetry.destinations[0], &error);
    if (osc_fd < 0) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    Params most = rig->params;
    TelemetryParams *all = &most.telemetry;
    all->ball_rate = all->robots_rate = all->referee_rate = all->intents_rate = all->plans_rate =
        all->commands_rate = all->feedback_rate = 100;
    time_osc(rig, &most, "every topic of play at 100 Hz");
    time_osc(rig, &rig->params, "as shipped");
    close(osc_fd);
}

static void time_console(Rig *rig, int viewers)
{
    pid_t others[MOST_VIEWERS];
    for (int i = 1; i < viewers; i++) {
        others[i] = viewer_start(console_port(rig));
    }
    const int fd = viewer_connect(console_port(rig));
    const double before_s = cpu_s_of(rig, "console");
    samples.count = 0;
    for (const Nanos end = clock_now() + SPAN; clock_now() < end; rig_play(rig, SECOND / 60)) {
        const Nanos before = clock_now();
        viewer_fetch(fd, 0);
        samples_add(&samples, milliseconds(clock_now() - before));
    }
    printf("| Console, %d open: a picture, median / p99; CPU | %.2f / %.2f ms; %.3f core |\n",
           viewers, samples_percentile(&samples, 50), samples_percentile(&samples, 99),
           (cpu_s_of(rig, "console") - before_s) / (double)seconds(SPAN));
    close(fd);
    for (int i = 1; i < viewers; i++) {
        viewer_end(others[i]);
    }
}

static void time_kit(Rig *rig, const char *language, const char *example)
{
    call(rig, PROGRAM("cp", example, rig->params.strategy.folder));
    const Nanos before = clock_now();
    call(rig, PROGRAM(DUGOUT, "swap", strrchr(example, '/') + 1));
    const double swap_ms = milliseconds(clock_now() - before);
    rig_play(rig, SECOND);
    samples.count = 0;
    stopwatch_run(rig, SPAN, &samples);
    printf("| The %s example: swap; camera packet to command, median / p99 | %.0f ms; %.0f / %.0f "
           "µs |\n",
           language, swap_ms, samples_percentile(&samples, 50), samples_percentile(&samples, 99));
}

int bench_interfaces(int argc, char **argv)
{
    options_parse(&(Usage){"dugout-bench interfaces",
                           "Times the command, OSC, the console and the kits during play."},
                  argc, argv);
    static Rig rig;
    bench_open(&rig);
    TEXT_SET(rig.params.strategy.folder, "%s", scratch_folder());
    bench_launch(&rig, "Interfaces");
    time_commands(&rig);
    time_telemetry(&rig);
    time_console(&rig, 1);
    time_console(&rig, MOST_VIEWERS);
    time_kit(&rig, "C", BUILD_DIR "/kit/example-chaser");
    time_kit(&rig, "Python", SOURCE_DIR "/kit/examples/poacher");
    rig_finish(&rig);
    return EXIT_SUCCESS;
}

#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "libshared/service/options.h"
#include "schemas/proto/vision.pb-c.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/stopwatch.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define SPAN (10 * SECOND)

constexpr int HALTS = 100;
constexpr int FLOOD = 100;

static void measure(Rig *rig, const char *what, pid_t frozen)
{
    static Samples latencies;
    latencies.count = 0;
    if (frozen) {
        kill(frozen, SIGSTOP);
    }
    rig->longest_gap = 0;
    stopwatch_run(rig, SPAN, &latencies);
    printf("| %s: latency median / p99; radio's longest gap | %.0f / %.0f µs; %.1f ms |\n", what,
           samples_percentile(&latencies, 50), samples_percentile(&latencies, 99),
           milliseconds(rig->longest_gap));
    if (frozen) {
        kill(frozen, SIGCONT);
    }
    rig_play(rig, 500 * MILLISECOND);
}

/* Sends each camera packet's scene many times before it, all at once, and each with a time of its
 * own, so that none can be dropped as a repeat. */
static void flood(Rig *rig)
{
    static Packet copy;
    Verdict verdict;
    const Wire__VisionPacket *message = wire_unpack(
        &rig->simulator.arena, &wire__vision_packet__descriptor, &rig->packet, &verdict);
    const Wire__CameraFrame real = *message->frame;
    for (int early = FLOOD - 1; early > 0; early--) {
        const double sooner_s = (double)early / FLOOD / (double)rig->params.simulator.camera_rate;
        message->frame->captured = real.captured - sooner_s;
        message->frame->sent = real.sent - sooner_s;
        wire_pack(&message->base, &copy);
        station_send(&rig->station, &copy, RECORD_VISION);
    }
}

static void measure_halts(Rig *rig)
{
    static Samples delays;
    Random random = {bench_seed()};
    for (int i = 0; i < HALTS; i++) {
        rig_overrule(rig, CALL_FORCE_START);
        rig_play_until(rig, rig_is_whole, SECOND);
        rig_play(rig, 50 * MILLISECOND);
        const pid_t frozen[] = {rig_signal(rig, "strategy", SIGSTOP),
                                rig_signal(rig, "planner", SIGSTOP)};
        rig_play(rig, nanos(random_between(&random, 0, 0.03f)));
        const bool was_driving = rig_is_driving(rig);
        const Nanos before = clock_now();
        rig_overrule(rig, CALL_HALT);
        rig_play_until(rig, rig_is_still, SECOND);
        if (was_driving && frozen[0] && frozen[1]) {
            samples_add(&delays, milliseconds(rig->received_ns - before));
        }
        rig_signal(rig, "strategy", SIGCONT);
        rig_signal(rig, "planner", SIGCONT);
    }
    samples_print(&delays, "HALT to all robots told to stop, with strategy and planner frozen",
                  "ms");
}

int bench_stalls(int argc, char **argv)
{
    options_parse(&(Usage){"dugout-bench stalls", "Times radio while other things are stalled."},
                  argc, argv);
    static Rig rig;
    bench_open(&rig);
    bench_launch(&rig, "Stalls and floods");
    const pid_t journal = pid_from_environment("DUGOUT_TEST_JOURNAL_PID");
    measure(&rig, "No OSC listener", 0);
    Error error;
    if (udp_listen(rig.params.telemetry.destinations[0], &error) < 0) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    measure(&rig, "An OSC listener that never reads", 0);
    if (journal) {
        measure(&rig, "Journal frozen", journal);
    }
    if (rig_manager_pid(&rig)) {
        measure(&rig, rig_manager() ? "systemd frozen" : "`dugout run` frozen",
                rig_manager_pid(&rig));
    }
    rig.on_camera = flood;
    measure(&rig, "A hundred times the camera packets", 0);
    rig.on_camera = NULL;
    measure_halts(&rig);
    rig_finish(&rig);
    return EXIT_SUCCESS;
}

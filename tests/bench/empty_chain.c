#include "tests/bench/empty_chain.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/instance.h"
#include "libshared/net/udp.h"
#include "libshared/service/options.h"
#include "libshared/service/process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int STAGES = 5;
constexpr int FRAME_BYTES = 2048;
constexpr int PACKET_BYTES = 500;
constexpr int WARM_UP_PACKETS = 20;

typedef struct {
    Ring writers[STAGES - 1], readers[STAGES - 1];
    int in_fd, out_fd;
} Chain;

static Packet packet;

[[noreturn]] static void run_stage(Chain *chain, int stage)
{
    static const Priority PRIORITIES[STAGES] = {PRIORITY_VISION, PRIORITY_WORLD, PRIORITY_STRATEGY,
                                                PRIORITY_PLANNER, PRIORITY_RADIO};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (process_go_realtime(PRIORITIES[stage])) {
        process_keep_to_core(params_defaults().service.core);
    }
    const Endpoint out = udp_address(chain->out_fd);
    for (;;) {
        if (stage == 0) {
            udp_wait(chain->in_fd, clock_now() + SECOND);
        } else {
            ring_wait(&chain->readers[stage - 1], clock_now() + SECOND);
        }
        if (stage == 0 ? !udp_receive(chain->in_fd, &packet)
                       : !ring_read_newest(&chain->readers[stage - 1], packet.bytes)) {
            continue;
        }
        if (stage < STAGES - 1) {
            ring_write(&chain->writers[stage], packet.bytes);
        } else {
            udp_send(chain->in_fd, out, packet.bytes, PACKET_BYTES);
        }
    }
}

static void open_chain(Chain *chain, const char *instance)
{
    Error error = {"cannot make the empty chain's rings"};
    chain->in_fd = udp_listen((Endpoint){LOOPBACK_HOST, 0}, &error);
    chain->out_fd = udp_listen((Endpoint){LOOPBACK_HOST, 0}, &error);
    bool opened = chain->in_fd >= 0 && chain->out_fd >= 0 && instance_create(instance, &error);
    for (int i = 0; opened && i < STAGES - 1; i++) {
        RingSpec spec = {.frame_size = FRAME_BYTES, .slots = 128};
        TEXT_SET(spec.path, "%s/%d", instance_path(instance, "").text, i);
        opened = ring_open_writer(&chain->writers[i], &spec) == RING_OK &&
                 ring_open_reader(&chain->readers[i], &spec) == RING_OK;
    }
    instance_remove(instance);
    if (!opened) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
}

void empty_chain_measure(const char *instance, Nanos interval, Nanos span, Samples *latencies)
{
    Chain chain;
    open_chain(&chain, instance);
    pid_t stages[STAGES];
    for (int stage = 0; stage < STAGES; stage++) {
        if ((stages[stage] = fork()) == 0) {
            run_stage(&chain, stage);
        }
    }
    const Endpoint in = udp_address(chain.in_fd);
    const Nanos start = clock_now();
    for (Nanos i = 0; i < span / interval; i++) {
        clock_sleep_until(start + i * interval);
        const Nanos sent = clock_now();
        udp_send(chain.out_fd, in, packet.bytes, PACKET_BYTES);
        udp_wait(chain.out_fd, sent + SECOND);
        if (udp_receive(chain.out_fd, &packet) && i >= WARM_UP_PACKETS) {
            samples_add(latencies, (double)(packet.arrival_ns - sent) / 1000);
        }
    }
    for (int stage = 0; stage < STAGES; stage++) {
        if (stages[stage] > 0) {
            kill(stages[stage], SIGKILL);
            waitpid(stages[stage], NULL, 0);
        }
    }
}

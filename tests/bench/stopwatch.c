#include "tests/bench/stopwatch.h"

#include "libshared/base/clock.h"
#include "schemas/proto/vision.pb-c.h"
#include "services/radio/backends/backend.h"

#include <string.h>

constexpr int MEMORY = 4096;

/* Each array is indexed by a frame's number, modulo MEMORY. */
static struct {
    Reader detections, world, plan, commands;
    Nanos sent_by_camera[MAX_CAMERAS][MEMORY];
    Nanos sent_by_detections[MEMORY];
    uint64_t detections_by_world[MEMORY];
    uint64_t world_by_plan[MEMORY];
    uint64_t reflected;
    Samples *latencies;
    void (*on_camera)(Rig *rig);
    void (*on_commands)(Rig *rig);
} watch;

static void note_camera(Rig *rig)
{
    if (watch.on_camera) {
        watch.on_camera(rig);
    }
    Verdict verdict;
    const Wire__VisionPacket *message = wire_unpack(
        &rig->simulator.arena, &wire__vision_packet__descriptor, &rig->packet, &verdict);
    watch.sent_by_camera[message->frame->camera][message->frame->number % MEMORY] = clock_now();
}

static void read_lineage(void)
{
    for (PlanFrame plan; reader_next(&watch.plan, &plan);) {
        watch.world_by_plan[plan.stamp.seq % MEMORY] = plan.intent_world_seq;
    }
    for (WorldFrame world; reader_next(&watch.world, &world);) {
        watch.detections_by_world[world.stamp.seq % MEMORY] = world.detections_seq;
    }
    for (DetectionsFrame seen; reader_next(&watch.detections, &seen);) {
        watch.sent_by_detections[seen.stamp.seq % MEMORY] =
            watch.sent_by_camera[seen.camera][seen.frame_number % MEMORY];
    }
}

/* The frame that a packet was made from is the next one that encodes to the same bytes. */
static bool find_frame(const Rig *rig, CommandsFrame *commands)
{
    static Packet encoded;
    do {
        while (reader_next(&watch.commands, commands)) {
            ROBOT_CONTROL.encode(&(Exchange){&(Dialogue){0}, &rig->params, commands}, 0, &encoded);
            if (encoded.size == rig->packet.size &&
                memcmp(encoded.bytes, rig->packet.bytes, encoded.size) == 0) {
                return true;
            }
        }
    } while (reader_wait(&watch.commands, clock_now() + 2 * MILLISECOND));
    return false;
}

static void note_commands(Rig *rig)
{
    if (watch.on_commands) {
        watch.on_commands(rig);
    }
    CommandsFrame commands;
    if (!find_frame(rig, &commands)) {
        return;
    }
    read_lineage();
    const uint64_t world = watch.world_by_plan[commands.plan_seq % MEMORY];
    const uint64_t newest = watch.detections_by_world[world % MEMORY];
    for (watch.reflected = watch.reflected ? watch.reflected : newest; watch.reflected < newest;) {
        const Nanos sent = watch.sent_by_detections[++watch.reflected % MEMORY];
        if (sent != 0) {
            samples_add(watch.latencies, (double)(rig->received_ns - sent) / 1000);
        }
    }
}

void stopwatch_run(Rig *rig, Nanos span, Samples *latencies)
{
    memset(&watch, 0, sizeof watch);
    watch.latencies = latencies;
    watch.on_camera = rig->on_camera;
    watch.on_commands = rig->on_commands;
    Reader *const readers[] = {&watch.detections, &watch.world, &watch.plan, &watch.commands};
    const RingId rings[] = {RING_DETECTIONS, RING_WORLD, RING_PLAN, RING_COMMANDS};
    for (int i = 0; i < 4; i++) {
        reader_open(readers[i], (RingName){rig->instance, rings[i], NULL});
    }
    rig->on_camera = note_camera;
    rig->on_commands = note_commands;
    rig_play(rig, span);
    rig->on_camera = watch.on_camera;
    rig->on_commands = watch.on_commands;
    for (int i = 0; i < 4; i++) {
        reader_close(readers[i]);
    }
}

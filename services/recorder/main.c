/* An observer: it empties every ring on its own clock, so no stage even has to wake it. */
#include "libshared/base/clock.h"
#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/service/service.h"
#include "services/recorder/disk.h"
#include "services/recorder/packets.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define DRAIN_INTERVAL (50 * MILLISECOND)
#define RETRY_INTERVAL (2 * SECOND)

typedef struct {
    Service service;
    Census census;
    Chunk chunk;
    Assembly vision, referee;
    Disk disk;
    bool recording;
    Error trouble;
    Nanos retry_ns;
    Batch batch;
    FILE *log;
} Recorder;

static bool next_packet(Reader *reader, Assembly *assembly)
{
    for (PacketFrame piece; reader && reader_next(reader, &piece);) {
        if (assembly_add(assembly, &piece)) {
            return true;
        }
    }
    return false;
}

/* Merged in order of arrival. */
static void drain_packets(Recorder *recorder, Reader *vision, Reader *referee)
{
    const Nanos to_unix = clock_unix() - clock_now();
    bool waiting[] = {next_packet(vision, &recorder->vision),
                      next_packet(referee, &recorder->referee)};
    while (waiting[0] || waiting[1]) {
        const bool is_referee =
            !waiting[0] || (waiting[1] && recorder->referee.packet.arrival_ns <
                                              recorder->vision.packet.arrival_ns);
        Assembly *assembly = is_referee ? &recorder->referee : &recorder->vision;
        if (assembly->packet.arrival_ns > recorder->service.health.started_ns - SECOND) {
            game_log_write(recorder->log, assembly->type, &assembly->packet, to_unix);
        }
        waiting[is_referee] = next_packet(is_referee ? referee : vision, assembly);
    }
}

static void drain(Recorder *recorder)
{
    Census *census = &recorder->census;
    Reader *packets[2] = {0};
    census_refresh(census);
    recorder->service.lost_elsewhere = 0;
    for (CensusEntry *entry = census->entries; entry < census->entries + census->count; entry++) {
        /* The guard is the planner's private note, and changes faster than its ring holds. */
        if (entry->id == RING_PACKETS) {
            packets[text_equal(entry->title, "packets@referee")] = &entry->reader;
        } else if (entry->id != RING_GUARD) {
            for (AnyFrame frame; reader_next(&entry->reader, &frame);) {
                chunk_add(&recorder->chunk, entry->title, &frame, entry->reader.type->size);
            }
        }
        recorder->service.lost_elsewhere += (uint32_t)entry->reader.ring.lost;
    }
    drain_packets(recorder, packets[0], packets[1]);
    recorder->chunk.end_ns = recorder->service.now;
}

static void begin_batch(Recorder *recorder)
{
    recorder->log = memory_or_quit(open_memstream(&recorder->batch.log, &recorder->batch.log_size));
}

static void end_batch(Recorder *recorder)
{
    Batch *batch = &recorder->batch;
    fclose(recorder->log); // NOLINT(clang-analyzer-unix.Stream): begin_batch opened it.
    if (!recorder->recording) {
        free(batch->log);
    } else {
        batch->start_ns = recorder->chunk.start_ns;
        batch->end_ns = recorder->chunk.end_ns;
        batch->keep_free_gb = recorder->service.settings.params.recorder.keep_free_gb;
        batch->chunk = chunk_pack(&recorder->chunk, &batch->chunk_size);
        if (!disk_submit(&recorder->disk, *batch)) {
            service_problem(&recorder->service, "the disk is too slow, so the recording has a gap");
        }
    }
    chunk_turn(&recorder->chunk);
    recorder->service.published++;
}

/* Starts a file whenever it should and can, and ends one that has failed or is no longer wanted. */
static void tend_disk(Recorder *recorder)
{
    Service *service = &recorder->service;
    const RecorderParams *params = &service->settings.params.recorder;
    Disk *disk = &recorder->disk;
    if (recorder->recording && (disk->failed || !params->enabled ||
                                !text_equal(disk->folder.text, recordings_folder(params).text))) {
        disk_close(disk);
        recorder->recording = false;
        recorder->trouble = disk->trouble;
        recorder->retry_ns = service->now + (disk->failed ? RETRY_INTERVAL : 0);
        TEXT_SET(service->health.address, "%s", "");
    }
    if (!recorder->recording && params->enabled && service->now >= recorder->retry_ns) {
        recorder->retry_ns = service->now + RETRY_INTERVAL;
        recorder->recording = disk_open(disk, service->instance, params, recorder->chunk.start_ns,
                                        &recorder->trouble);
        if (recorder->recording) {
            TEXT_SET(service->health.address, "%s" RECORDING_SUFFIX, disk->stem.text);
            log_say(LOG_INFO, "recording to %s" RECORDING_SUFFIX, disk->stem.text);
        }
    }
    if (!recorder->recording && params->enabled) {
        service_problem(service, "not recording: %s", recorder->trouble.text);
    }
}

int main(int argc, char **argv)
{
    static Recorder recorder = {.vision.type = RECORD_VISION, .referee.type = RECORD_REFEREE};
    Service *service = &recorder.service;
    /* Chunk-sized buffers go back to the kernel when freed, instead of staying resident. */
    mallopt(M_MMAP_THRESHOLD, 64 * 1024);
    service_start(service, &(ServiceSpec){"recorder", PRIORITY_ORDINARY, 5 * OBSERVER_PATIENCE},
                  service_instance(argc, argv));
    recorder.census.instance = service->instance;
    recorder.chunk.start_ns = service->now;
    begin_batch(&recorder);
    for (Nanos due = 0; service_wait(service, NULL, due);) {
        if (service->now < due) {
            continue;
        }
        due = service->now + DRAIN_INTERVAL;
        drain(&recorder);
        tend_disk(&recorder);
        if (service->now - recorder.chunk.start_ns >= CHUNK_SPAN) {
            end_batch(&recorder);
            begin_batch(&recorder);
        }
    }
    drain(&recorder);
    end_batch(&recorder);
    if (recorder.recording) {
        disk_close(&recorder.disk);
    }
    return service_finish(service);
}

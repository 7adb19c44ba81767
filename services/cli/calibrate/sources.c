#include "services/cli/calibrate/sources.h"

#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/recording/recording.h"
#include "libshared/service/process.h"
#include "libshared/status/snapshot.h"
#include "libshared/strategy/seat.h"
#include "services/cli/progress.h"
#include "services/cli/swap/swap.h"

#include <stdio.h>

constexpr int FEWEST_KICKS = 4;

static const Reel *reel_of(const Chunk *chunk, RingId ring)
{
    static const Reel EMPTY;
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        if (text_equal(reel->header.title, RINGS[ring].name)) {
            return reel;
        }
    }
    return &EMPTY;
}

static void take_chunk(Calibration *calibration, const Chunk *chunk)
{
    const Reel *settings = reel_of(chunk, RING_PARAMS);
    const Reel *geometry = reel_of(chunk, RING_GEOMETRY);
    const Reel *commands = reel_of(chunk, RING_COMMANDS);
    const Reel *detections = reel_of(chunk, RING_DETECTIONS);
    if (settings->header.count > 0) {
        calibration->settings =
            *(const ParamsFrame *)reel_frame(settings, settings->header.count - 1);
    }
    if (geometry->header.count > 0) {
        calibration->geometry =
            *(const GeometryFrame *)reel_frame(geometry, geometry->header.count - 1);
    }
    uint32_t sent = commands->header.carried;
    for (uint32_t seen = detections->header.carried; seen <= detections->header.count; seen++) {
        const Stamp *frame = seen < detections->header.count ? reel_frame(detections, seen) : NULL;
        for (; sent < commands->header.count &&
               (!frame || reel_frame(commands, sent)->now_ns <= frame->now_ns);
             sent++) {
            calibration_take_commands(calibration,
                                      (const CommandsFrame *)reel_frame(commands, sent));
        }
        if (frame) {
            calibration_take_detections(calibration, (const DetectionsFrame *)frame);
        }
    }
}

bool calibrate_from_recording(Calibration *calibration, const char *path, Error *error)
{
    static Recording recording;
    static Chunk chunk;
    if (!recording_open(&recording, path, error)) {
        return false;
    }
    static const char *const NEEDED[] = {"params", "geometry", "commands", "detections", NULL};
    recording.only = NEEDED;
    ProgressLine progress = {"Measuring"};
    for (size_t i = 0; i < recording.chunk_count; i++) {
        recording_load(&recording, i, &chunk);
        take_chunk(calibration, &chunk);
        progress_show(&progress, (double)i / (double)recording.chunk_count);
    }
    progress_end(&progress);
    chunk_free(&chunk);
    if (recording.damage.text[0]) {
        fprintf(stderr, "dugout: %s\n", recording.damage.text);
    }
    recording_close(&recording);
    return true;
}

/* The share of what there is to measure that has been. */
static double share_done(const Calibration *calibration, const WorldFrame *world)
{
    int wanted = 2;
    int done = delay_solve(&calibration->delay).known + (calibration->slide.count >= FEWEST_KICKS);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        wanted += world->ours[id].present;
        done += world->ours[id].present && calibration->kick_gains[id].count > 0;
    }
    return (double)done / wanted;
}

static void watch(Calibration *calibration, const char *instance, Nanos until)
{
    const RingId rings[] = {RING_PARAMS, RING_GEOMETRY, RING_WORLD, RING_COMMANDS, RING_DETECTIONS};
    static Reader readers[RING_COUNT];
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        reader_open(&readers[rings[i]], (RingName){instance, rings[i], NULL});
    }
    WorldFrame world = {0};
    ProgressLine progress = {"Driving"};
    for (double done = 0; done < 1 && clock_now() < until && !process_should_stop();) {
        reader_wait(&readers[RING_DETECTIONS], clock_now() + SECOND / 10);
        reader_newest(&readers[RING_PARAMS], &calibration->settings);
        reader_newest(&readers[RING_GEOMETRY], &calibration->geometry);
        reader_newest(&readers[RING_WORLD], &world);
        for (CommandsFrame commands; reader_next(&readers[RING_COMMANDS], &commands);) {
            calibration_take_commands(calibration, &commands);
        }
        for (DetectionsFrame frame; reader_next(&readers[RING_DETECTIONS], &frame);) {
            calibration_take_detections(calibration, &frame);
        }
        done = share_done(calibration, &world);
        progress_show(&progress, done);
    }
    progress_end(&progress);
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        reader_close(&readers[rings[i]]);
    }
}

bool calibrate_by_driving(Calibration *calibration, const char *instance, Nanos limit, Error *error)
{
    static Snapshot snapshot;
    if (!snapshot_take(&snapshot, instance, error)) {
        return false;
    }
    if (snapshot.world.game.phase != PHASE_PLAY) {
        return FAIL(error, "the robots are not free to play: have the referee force a start, or "
                           "run `dugout set referee.practice true`");
    }
    process_catch_signals();
    if (!swap_to(instance, "calibrate", error)) {
        return false;
    }
    watch(calibration, instance, clock_now() + limit);
    return swap_to(instance, seat_of(snapshot.choice.seat).strategy, error);
}

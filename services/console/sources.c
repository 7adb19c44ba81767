#include "services/console/sources.h"

#include "libshared/base/clock.h"
#include "services/console/scene.h"

#define CENSUS_INTERVAL (250 * MILLISECOND)

static Scene scene;

static void write_live(void *context, double at_s, int steps, FILE *out)
{
    static Nanos counted_ns;
    Census *census = context;
    const Nanos now = clock_now();
    (void)at_s;
    (void)steps;
    if (now - counted_ns > CENSUS_INTERVAL) {
        counted_ns = now;
        census_refresh(census);
    }
    for (CensusEntry *entry = census->entries; entry < census->entries + census->count; entry++) {
        bool (*const read)(Reader *, void *) =
            entry->id == RING_DETECTIONS ? reader_next : reader_newest;
        for (AnyFrame frame; scene_shows(entry->id) && read(&entry->reader, &frame);) {
            scene_put(&scene, entry->title, entry->id, &frame);
        }
    }
    scene_write(&scene, now, 0, out);
}

static bool operate_live(void *context, const Action *action, Error *said)
{
    return action_run(((const Census *)context)->instance, action, said);
}

Source source_live(const char *instance)
{
    static Census census;
    census.instance = instance;
    return (Source){write_live, operate_live, &census, instance};
}

static const Chunk *chunk_at(Recording *recording, Nanos time)
{
    static Chunk chunk;
    static size_t loaded = SIZE_MAX;
    const size_t index = recording_find(recording, time);
    if (index != loaded) {
        loaded = index;
        recording_load(recording, index, &chunk);
    }
    return &chunk;
}

/* The time of the world frame just after this one, or just before; the same time if there is none.
 */
static Nanos step_from(Recording *recording, Nanos time, bool forward)
{
    Nanos best = time;
    for (int look = -1; look <= 1; look++) {
        const Chunk *chunk = chunk_at(recording, time + look * CHUNK_SPAN / 8);
        for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
            for (uint32_t i = 0;
                 ring_of_title(reel->header.title) == RING_WORLD && i < reel->header.count; i++) {
                /* A moment later, so that the intents, plan and commands that answer it are in. */
                const Nanos shown = reel_frame(reel, i)->now_ns + MILLISECOND;
                if (forward ? shown > time + 1000 && (best == time || shown < best)
                            : shown < time - 1000 && (best == time || shown > best)) {
                    best = shown;
                }
            }
        }
    }
    return best;
}

static void write_recorded(void *context, double at_s, int steps, FILE *out)
{
    Recording *recording = context;
    const double duration_s = (double)(recording->end_ns - recording->start_ns) / SECOND;
    Nanos time = recording->start_ns + llround(fmin(fmax(at_s, 0), duration_s) * SECOND);
    if (steps != 0) {
        time = step_from(recording, time, steps > 0);
    }
    const Chunk *chunk = chunk_at(recording, time);
    scene.count = 0;
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        const RingId id = ring_of_title(reel->header.title);
        uint32_t end = reel->header.count;
        while (end > 0 && reel_frame(reel, end - 1)->now_ns > time) {
            end--;
        }
        const uint32_t wanted = id == RING_DETECTIONS ? 2 * MAX_CAMERAS : 1;
        for (uint32_t i = end > wanted ? end - wanted : 0; scene_shows(id) && i < end; i++) {
            scene_put(&scene, reel->header.title, id, reel_frame(reel, i));
        }
    }
    scene_write(&scene, time, (double)(time - recording->start_ns) / SECOND, out);
}

Source source_recorded(Recording *recording, const char *title)
{
    return (Source){write_recorded, NULL, recording, title,
                    (double)(recording->end_ns - recording->start_ns) / SECOND};
}

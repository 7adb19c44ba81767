#include "services/cli/replay/history.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"

#include <string.h>

/* Several chunks of the busiest ring, and fewer of the frames that are large and rare. */
static size_t depth_for(size_t frame_size)
{
    return frame_size > sizeof(ParamsFrame) ? 64 : 4096;
}

static Shelf *find_shelf(const History *history, const char *title)
{
    for (size_t i = 0; i < history->count; i++) {
        if (text_equal(history->shelves[i].title, title)) {
            return &history->shelves[i];
        }
    }
    return NULL;
}

void history_add(History *history, const Chunk *chunk)
{
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        const size_t size = reel->header.frame_size;
        const size_t depth = depth_for(size);
        Shelf *shelf = find_shelf(history, reel->header.title);
        if (!shelf) {
            history->shelves = memory_resize(history->shelves, ++history->count * sizeof(Shelf));
            shelf = &history->shelves[history->count - 1];
            *shelf = (Shelf){.frame_size = size, .frames = memory_zeroed(depth, size)};
            TEXT_SET(shelf->title, "%s", reel->header.title);
        }
        for (uint32_t i = 0; i < reel->header.count; i++) {
            const Stamp *frame = reel_frame(reel, i);
            memcpy(shelf->frames + frame->seq % depth * size, frame, size);
        }
    }
}

const void *history_find(const History *history, const char *title, uint64_t seq)
{
    static const AnyFrame ZEROS;
    if (seq == 0) {
        return &ZEROS;
    }
    const Shelf *shelf = find_shelf(history, title);
    const Stamp *frame = shelf
                             ? (const Stamp *)(shelf->frames + seq % depth_for(shelf->frame_size) *
                                                                   shelf->frame_size)
                             : NULL;
    return frame && frame->seq == seq ? frame : NULL;
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->count; i++) {
        free(history->shelves[i].frames);
    }
    free(history->shelves);
    *history = (History){0};
}

#include "services/cli/replay/csv.h"

#include "libshared/base/text.h"
#include "services/cli/progress.h"

#include <stdio.h>
#include <string.h>

static void print_cell(const Leaf *leaf, const void *frame)
{
    char text[256];
    leaf_format(leaf, frame, text, sizeof text);
    putchar_unlocked(',');
    if (leaf->kind != KIND_TEXT) {
        fputs_unlocked(text, stdout);
        return;
    }
    /* A spreadsheet would run a team name that starts like a formula. */
    fputs(*text && strchr("=+-@", *text) ? "\"'" : "\"", stdout);
    for (const char *letter = text; *letter; letter++) {
        if (*letter == '"') {
            putchar('"');
        }
        putchar(*letter);
    }
    putchar('"');
}

static void print_reel(const Reel *reel, const Layout *layout, Nanos start, bool with_carried)
{
    for (uint32_t i = with_carried ? 0 : reel->header.carried; i < reel->header.count; i++) {
        const Stamp *frame = reel_frame(reel, i);
        printf("%.6f", ((double)frame->now_ns - (double)start) / SECOND);
        for (size_t leaf = 0; leaf < layout->count; leaf++) {
            print_cell(&layout->leaves[leaf], frame);
        }
        putchar('\n');
    }
}

static void print_head(const Layout *layout)
{
    fputs("time_s", stdout);
    for (size_t leaf = 0; leaf < layout->count; leaf++) {
        printf(",%s", layout->leaves[leaf].path);
    }
    putchar('\n');
}

bool csv_export(Recording *recording, const char *title, Error *error)
{
    static Chunk chunk;
    RingTitle ring;
    TEXT_SET(ring, "%.*s", (int)strcspn(title, "@"), title);
    Layout layout;
    if (!layout_of_ring(recording->stored, ring, &layout, error)) {
        return FAIL(error, "%s: %s; --info lists its rings", recording->path, error->text);
    }
    ProgressLine progress = {"Exporting"};
    bool found = false;
    for (size_t index = 0; index < recording->chunk_count && !ferror(stdout); index++) {
        recording_load_raw(recording, index, &chunk);
        for (const Reel *reel = chunk.reels; reel < chunk.reels + chunk.count; reel++) {
            if (text_equal(reel->header.title, title) && reel->header.frame_size == layout.size) {
                if (!found) {
                    print_head(&layout);
                }
                print_reel(reel, &layout, recording->start_ns, !found);
                found = true;
            }
        }
        progress_show(&progress, (double)index / (double)recording->chunk_count);
    }
    progress_end(&progress);
    chunk_free(&chunk);
    layout_free(&layout);
    return found || FAIL(error, "%s has no frames of \"%s\"; --info lists its rings",
                         recording->path, title);
}

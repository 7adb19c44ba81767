#include "services/cli/replay/csv.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "services/cli/progress.h"

#include <stdio.h>
#include <string.h>

/* Anything that the file supplies stays one cell of text. */
static void print_text(char *text, bool always_quoted)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    /* A spreadsheet would run a team name that starts like a formula. */
    const bool like_formula = *text && strchr("=+-@", *text);
    if (!always_quoted && !like_formula && !text[strspn(text, PLAIN)]) {
        fputs_unlocked(text, stdout);
        return;
    }
    text_make_printable(text);
    fputs(like_formula ? "\"'" : "\"", stdout);
    for (const char *letter = text; *letter; letter++) {
        if (*letter == '"') {
            putchar_unlocked('"');
        }
        putchar_unlocked(*letter);
    }
    putchar_unlocked('"');
}

static void print_cell(const Leaf *leaf, char *text)
{
    putchar_unlocked(',');
    if (leaf->kind == KIND_TEXT || leaf->kind == KIND_ENUM) {
        print_text(text, leaf->kind == KIND_TEXT);
        return;
    }
    for (const char *letter = text; *letter; letter++) {
        putchar_unlocked(*letter);
    }
}

/* Most values are as they were in the frame before, and keep their text. */
static void print_reel(const Reel *reel, const Layout *layout, Nanos start, bool with_carried)
{
    LeafText *texts = memory_zeroed(layout->count, sizeof(LeafText));
    const char *before = NULL;
    for (uint32_t i = with_carried ? 0 : reel->header.carried; i < reel->header.count; i++) {
        const Stamp *frame = reel_frame(reel, i);
        printf("%.6f", ((double)frame->now_ns - (double)start) / SECOND);
        const char *bytes = (const char *)frame;
        for (size_t column = 0; column < layout->count; column++) {
            const Leaf *leaf = &layout->leaves[column];
            if (!before || memcmp(before + leaf->offset, bytes + leaf->offset, leaf->size) != 0) {
                leaf_format(leaf, frame, texts[column]);
            }
            print_cell(leaf, texts[column]);
        }
        putchar('\n');
        before = bytes;
    }
    free(texts);
}

static void print_head(const Layout *layout)
{
    fputs("time_s", stdout);
    for (size_t leaf = 0; leaf < layout->count; leaf++) {
        Leaf column = layout->leaves[leaf];
        putchar(',');
        print_text(column.path, false);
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
    recording->only = (const char *[]){ring, NULL};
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
    recording->only = NULL;
    progress_end(&progress);
    chunk_free(&chunk);
    layout_free(&layout);
    return found || FAIL(error, "%s has no frames of \"%s\"; --info lists its rings",
                         recording->path, title);
}

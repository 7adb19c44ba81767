#include "libshared/recording/migration.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"

#include <string.h>

/* Leaves mostly keep their order, so the search starts where the last one ended. */
static const Leaf *find_leaf(const Layout *layout, const Leaf *wanted, size_t *hint)
{
    for (size_t i = 0; i < layout->count; i++) {
        const Leaf *leaf = &layout->leaves[(*hint + i) % layout->count];
        if (leaf->kind == wanted->kind && text_equal(leaf->path, wanted->path)) {
            *hint = (size_t)(leaf - layout->leaves) + 1;
            return leaf;
        }
    }
    return NULL;
}

bool migration_prepare(Migration *migration, const cJSON *stored, const cJSON *current, RingId ring,
                       Error *error)
{
    memset(migration, 0, sizeof *migration);
    if (!layout_of_ring(stored, RINGS[ring].name, &migration->stored, error) ||
        !layout_of_ring(current, RINGS[ring].name, &migration->current, error)) {
        return false;
    }
    if (ring == RING_PARAMS) {
        migration->blank.as_ParamsFrame.params = params_defaults();
    }
    migration->sources = memory_resize(NULL, migration->current.count * sizeof(const Leaf *));
    migration->same = migration->stored.size == migration->current.size &&
                      migration->stored.count == migration->current.count;
    for (size_t i = 0, hint = 0; i < migration->current.count; i++) {
        const Leaf *leaf = &migration->current.leaves[i];
        const Leaf *source = migration->sources[i] = find_leaf(&migration->stored, leaf, &hint);
        migration->same &=
            source && source->offset == leaf->offset && source->size == leaf->size &&
            (leaf->kind != KIND_ENUM || cJSON_Compare(source->labels, leaf->labels, true));
    }
    return true;
}

static void carry_leaf(const Leaf *from, const uint8_t *stored, const Leaf *to, uint8_t *frame)
{
    LeafText text;
    if (to->kind == KIND_ENUM || to->kind == KIND_TEXT) {
        leaf_format(from, stored, text);
    }
    if (to->kind == KIND_TEXT) {
        text_format((char *)frame + to->offset, to->size, "%s", text);
    } else if (to->kind == KIND_ENUM) {
        uint32_t value = 0;
        for (const cJSON *label = to->labels->child; label; label = label->next, value++) {
            if (text_equal(label->valuestring, text)) {
                memcpy(frame + to->offset, &value, sizeof value);
            }
        }
    } else {
        memcpy(frame + to->offset, stored + from->offset, to->size);
    }
}

bool migration_apply(const Migration *migration, Reel *reel)
{
    if (reel->header.frame_size != migration->stored.size) {
        return false;
    }
    const size_t size = migration->current.size;
    if (migration->same) {
        return true;
    }
    uint8_t *frames = memory_resize(NULL, reel->header.count * size);
    for (uint32_t i = 0; i < reel->header.count; i++) {
        uint8_t *frame = memcpy(frames + i * size, &migration->blank, size);
        for (size_t leaf = 0; leaf < migration->current.count; leaf++) {
            if (migration->sources[leaf]) {
                carry_leaf(migration->sources[leaf], (const uint8_t *)reel_frame(reel, i),
                           &migration->current.leaves[leaf], frame);
            }
        }
    }
    free(reel->frames);
    reel->frames = frames;
    reel->room = reel->header.count * size;
    reel->header.frame_size = (uint32_t)size;
    return true;
}

void migration_free(Migration *migration)
{
    layout_free(&migration->stored);
    layout_free(&migration->current);
    free(migration->sources);
    migration->sources = NULL;
}

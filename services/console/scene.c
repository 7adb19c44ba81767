#include "services/console/scene.h"

#include "libshared/base/text.h"

#include <string.h>

#define SILENT_AFTER SECOND

bool scene_shows(RingId id)
{
    return id != RING_PACKETS && id != RING_GUARD && id != RING_MEDDLE;
}

void scene_put(Scene *scene, const char *title, RingId id, const void *frame)
{
    RingTitle camera;
    if (id == RING_DETECTIONS) {
        TEXT_SET(camera, "%s@%u", title, ((const DetectionsFrame *)frame)->camera % MAX_CAMERAS);
        title = camera;
    }
    size_t i = 0;
    while (i < scene->count && !text_equal(scene->entries[i].title, title)) {
        i++;
    }
    if (i == scene->count && i < MAX_RINGS) {
        TEXT_SET(scene->entries[scene->count].title, "%s", title);
        scene->count++;
    }
    if (i < MAX_RINGS) {
        scene->entries[i].id = id;
        memcpy(&scene->entries[i].frame, frame, RINGS[id].type()->size);
    }
}

void scene_write(Scene *scene, Nanos now, double position_s, FILE *out)
{
    fwrite(&now, sizeof now, 1, out);
    fwrite(&position_s, sizeof position_s, 1, out);
    for (size_t i = scene->count; i-- > 0;) {
        const char *title = scene->entries[i].title;
        const AnyFrame *frame = &scene->entries[i].frame;
        /* A stage's silence is news; that of a camera, a drawing or an old strategy is not. */
        const bool stage = scene->entries[i].id == RING_HEALTH && !strstr(title, "strategy@");
        if (!stage && strchr(title, '@') && now - frame->stamp.now_ns > SILENT_AFTER) {
            scene->entries[i] = scene->entries[--scene->count];
        } else {
            fwrite(title, sizeof(RingTitle), 1, out);
            fwrite(frame, RINGS[scene->entries[i].id].type()->size, 1, out);
        }
    }
}

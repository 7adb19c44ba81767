/* The newest frame of every ring, and of every camera: all that the page draws one moment from. */
#pragma once

#include "libshared/ipc/census.h"

#include <stdio.h>

typedef struct {
    // NOLINTNEXTLINE(bugprone-tagged-union-member-count): the spare member is the common stamp.
    struct {
        RingTitle title;
        RingId id;
        AnyFrame frame;
    } entries[MAX_RINGS];
    size_t count;
} Scene;

/* Whether the page has any use for this ring. */
bool scene_shows(RingId id);

void scene_put(Scene *scene, const char *title, RingId id, const void *frame);

/* The time and `position_s` (8 bytes each), then each frame after its 64-byte title. Frames go as
 * they are, and the page reads them by the schema. What has gone silent is left out. */
void scene_write(Scene *scene, Nanos now, double position_s, FILE *out);

/* Carries frames from the layout that they were recorded in to this version's. Values are matched
 * by path, and enums by label. One that was not recorded is zero or, for a parameter, its default.
 */
#pragma once

#include "libshared/recording/chunk.h"
#include "libshared/schema/describe.h"

typedef struct {
    Layout stored, current;
    /* For each current leaf, the stored one of that path and kind, or NULL. */
    const Leaf **sources;
    bool same;
    AnyFrame blank;
} Migration;

/* Both descriptions must outlive it. */
bool migration_prepare(Migration *migration, const cJSON *stored, const cJSON *current, RingId ring,
                       Error *error);

/* False if the reel's frames are not of the stored size. */
bool migration_apply(const Migration *migration, Reel *reel);

void migration_free(Migration *migration);

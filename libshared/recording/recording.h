/* Reads a recording of any version, a chunk at a time and in any order. */
#pragma once

#include "libshared/recording/format.h"
#include "libshared/recording/migration.h"

#include <sys/types.h>

typedef struct {
    BlockHeader header;
    off_t offset;
} Block;

typedef struct {
    const char *path;
    int fd;
    /* How the recording describes its frames, and how this version does. */
    cJSON *stored, *current;
    Migration migrations[RING_COUNT];
    Block *chunks;
    size_t chunk_count;
    Nanos start_ns, end_ns;
    /* A reader that needs only some rings names them here, ending with NULL, and saves the time. */
    const char *const *only;
    /* What could not be read, if anything. The rest is still good. */
    Error damage;
} Recording;

/* Whether it is a file that starts as a recording does. A pipe is left unopened. */
bool recording_is_one(const char *path);

bool recording_open(Recording *recording, const char *path, Error *error);
void recording_close(Recording *recording);

/* The chunk as it was stored. False if it is damaged, and the chunk is then empty. */
bool recording_load_raw(Recording *recording, size_t index, Chunk *chunk);

/* The chunk in this version's frames, all of them sound, without rings that it no longer has. */
bool recording_load(Recording *recording, size_t index, Chunk *chunk);

/* The index of the chunk that covers this time, or of the nearest. */
size_t recording_find(const Recording *recording, Nanos time);

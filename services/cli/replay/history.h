/* The recent frames of every ring of a recording, by number. */
#pragma once

#include "libshared/recording/chunk.h"

typedef struct {
    RingTitle title;
    size_t frame_size;
    uint8_t *frames;
} Shelf;

/* Zero is empty. */
typedef struct {
    Shelf *shelves;
    size_t count;
} History;

void history_add(History *history, const Chunk *chunk);

/* Number 0 gives a frame of zeros, as a stage has before it has read any. NULL if not recorded. */
const void *history_find(const History *history, const char *title, uint64_t seq);

void history_free(History *history);

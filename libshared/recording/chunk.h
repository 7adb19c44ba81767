/* Under a second of every ring's frames. A chunk also repeats each ring's last frame from before,
 * so that any moment can be shown from one chunk alone. */
#pragma once

#include "libshared/ipc/census.h"

typedef struct {
    RingTitle title;
    uint32_t frame_size, count;
    /* 1 if the first frame is such a repeat, else 0. */
    uint32_t carried;
} ReelHeader;

/* One ring's frames, oldest first. */
typedef struct {
    ReelHeader header;
    uint8_t *frames;
    size_t room;
} Reel;

/* Zero is empty. */
typedef struct {
    Nanos start_ns, end_ns;
    Reel reels[MAX_RINGS];
    size_t count;
} Chunk;

/* The most that a chunk may hold, unpacked: ten times a busy one. */
constexpr int MAX_CHUNK_BYTES = 64 << 20;

static inline const Stamp *reel_frame(const Reel *reel, uint32_t index)
{
    return (const Stamp *)(reel->frames + (size_t)index * reel->header.frame_size);
}

void chunk_add(Chunk *chunk, const char *title, const void *frame, size_t size);

/* Becomes the next chunk, keeping only what it must repeat. */
void chunk_turn(Chunk *chunk);

void chunk_free(Chunk *chunk);

/* Bytes that compress well, which the caller frees. */
uint8_t *chunk_pack(const Chunk *chunk, size_t *size);

/* Unpacks the rings in a list of names that ends with NULL, or with no list all. False if the bytes
 * are not a chunk. */
bool chunk_unpack(Chunk *chunk, const uint8_t *bytes, size_t size, const char *const *rings);

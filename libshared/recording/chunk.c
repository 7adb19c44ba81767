/* Packed, a reel is its header and then its frames as 32-bit words, each as the difference from the
 * same word of the frame before. The differences are laid out byte by byte and word by word, which
 * turns everything that does not change into long runs of zeros. */
#include "libshared/recording/chunk.h"

#include "libshared/base/bytes.h"
#include "libshared/base/memory.h"
#include "libshared/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A process's ring that has been silent this long belongs to one that has gone. */
#define CARRIED_FOR (2 * SECOND)

static size_t reel_bytes(const ReelHeader *header)
{
    return (size_t)header->count * header->frame_size;
}

void chunk_add(Chunk *chunk, const char *title, const void *frame, size_t size)
{
    Reel *reel = chunk->reels;
    while (reel < chunk->reels + chunk->count && !text_equal(reel->header.title, title)) {
        reel++;
    }
    if (reel == chunk->reels + MAX_RINGS) {
        return;
    }
    if (reel == chunk->reels + chunk->count) {
        chunk->count++;
        *reel = (Reel){.header.frame_size = (uint32_t)size};
        TEXT_SET(reel->header.title, "%s", title);
    }
    const size_t used = reel_bytes(&reel->header);
    if (used + size > reel->room) {
        reel->room = 3 * used / 2 + size;
        reel->frames = memory_resize(reel->frames, reel->room);
    }
    memcpy(reel->frames + used, frame, size);
    reel->header.count++;
}

void chunk_turn(Chunk *chunk)
{
    size_t kept = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        Reel reel = chunk->reels[i];
        const Stamp *last = reel_frame(&reel, reel.header.count - 1);
        if (strchr(reel.header.title, '@') && chunk->end_ns - last->now_ns > CARRIED_FOR) {
            free(reel.frames);
            continue;
        }
        memmove(reel.frames, last, reel.header.frame_size);
        reel.header.count = reel.header.carried = 1;
        chunk->reels[kept++] = reel;
    }
    chunk->count = kept;
    chunk->start_ns = chunk->end_ns;
}

void chunk_free(Chunk *chunk)
{
    for (size_t i = 0; i < chunk->count; i++) {
        free(chunk->reels[i].frames);
    }
    chunk->count = 0;
}

static void pack_reel(const Reel *reel, uint8_t *out)
{
    const size_t words = reel->header.frame_size / 4;
    const size_t count = reel->header.count;
    const size_t plane = words * count;
    const uint32_t *frames = (const uint32_t *)reel->frames;
    for (size_t word = 0; word < words; word++) {
        uint32_t before = 0;
        for (size_t i = 0; i < count; i++, out++) {
            const uint32_t change = frames[i * words + word] - before;
            /* The sign goes to the lowest bit, so that a small fall is a small number too. */
            const uint32_t folded = change << 1 ^ (0U - (change >> 31));
            before += change;
            out[0] = (uint8_t)folded;
            out[plane] = (uint8_t)(folded >> 8);
            out[2 * plane] = (uint8_t)(folded >> 16);
            out[3 * plane] = (uint8_t)(folded >> 24);
        }
    }
}

static uint32_t change_at(const uint8_t *in, size_t plane)
{
    const uint32_t folded = in[0] | (uint32_t)in[plane] << 8 | (uint32_t)in[2 * plane] << 16 |
                            (uint32_t)in[3 * plane] << 24;
    return folded >> 1 ^ (0U - (folded & 1));
}

static bool has_changes(const uint8_t *in, size_t plane, size_t count)
{
    bool changes = false;
    for (size_t byte = 0; byte < 4 && !changes; byte++) {
        changes = !bytes_are_zero(in + byte * plane, count);
    }
    return changes;
}

/* Most words never change, so every frame starts as a copy of the first. */
static void unpack_reel(Reel *reel, const uint8_t *in)
{
    const size_t words = reel->header.frame_size / 4;
    const size_t count = reel->header.count;
    const size_t plane = words * count;
    uint32_t *frames = (uint32_t *)reel->frames;
    for (size_t word = 0; word < words; word++) {
        frames[word] = change_at(in + word * count, plane);
    }
    for (size_t i = 1; i < count; i++) {
        memcpy(frames + i * words, frames, reel->header.frame_size);
    }
    for (size_t word = 0; word < words; word++, in += count) {
        if (!has_changes(in + 1, plane, count - 1)) {
            continue;
        }
        uint32_t value = frames[word];
        for (size_t i = 1; i < count; i++) {
            value += change_at(in + i, plane);
            frames[i * words + word] = value;
        }
    }
}

uint8_t *chunk_pack(const Chunk *chunk, size_t *size)
{
    *size = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        *size += sizeof(ReelHeader) + reel_bytes(&chunk->reels[i].header);
    }
    uint8_t *bytes = memory_resize(NULL, *size);
    uint8_t *out = bytes;
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        out = mempcpy(out, &reel->header, sizeof(ReelHeader));
        pack_reel(reel, out);
        out += reel_bytes(&reel->header);
    }
    return bytes;
}

static bool is_among(const char *title, const char *const *rings)
{
    const size_t length = strcspn(title, "@");
    while (*rings && (strlen(*rings) != length || strncmp(*rings, title, length) != 0)) {
        rings++;
    }
    return *rings != NULL;
}

bool chunk_unpack(Chunk *chunk, const uint8_t *bytes, size_t size, const char *const *rings)
{
    chunk_free(chunk);
    for (ReelHeader header; size >= sizeof header && chunk->count < MAX_RINGS;) {
        memcpy(&header, bytes, sizeof header);
        const size_t length = reel_bytes(&header);
        if (length > size - sizeof header || header.count == 0 || header.carried > 1 ||
            header.frame_size < sizeof(Stamp) || header.frame_size % 8 != 0 ||
            !memchr(header.title, 0, sizeof header.title)) {
            return false;
        }
        if (!rings || is_among(header.title, rings)) {
            Reel *reel = &chunk->reels[chunk->count++];
            *reel = (Reel){header, memory_resize(NULL, length), length};
            text_make_printable(reel->header.title);
            unpack_reel(reel, bytes + sizeof header);
        }
        bytes += sizeof header + length;
        size -= sizeof header + length;
    }
    return size == 0;
}

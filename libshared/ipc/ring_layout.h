/* A ring's bytes, shared by ring.c and ring_file.c. */
#pragma once

#include "libshared/ipc/ring.h"

#include <stdatomic.h>

/* "DUGRING" and the version of this layout. */
#define RING_MAGIC 0x01474e4952475544U

constexpr int CACHE_LINE = 64;

typedef struct RingHeader {
    alignas(CACHE_LINE) uint64_t magic;
    uint64_t layout;
    uint32_t frame_size;
    uint32_t slots;
    _Atomic uint64_t head;
    /* The low half of head, since a futex is 32 bits. */
    _Atomic uint32_t futex;
} RingHeader;

typedef struct {
    _Atomic uint64_t seq;
    unsigned char frame[];
} RingSlot;

static inline size_t ring_slot_size(uint32_t frame_size)
{
    return (sizeof(RingSlot) + frame_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static inline size_t ring_file_size(uint32_t frame_size, uint32_t slots)
{
    return sizeof(RingHeader) + slots * ring_slot_size(frame_size);
}

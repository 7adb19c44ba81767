/* A ring of fixed-size frames in a shared-memory file, with one writer and any number of readers.
 *
 * Frame n (from 1) lives in slot n % slots. The writer stores the slot's seq = 0, then the payload,
 * then seq = n, then head = n, and wakes the futex. A reader copies a slot and keeps the copy if
 * seq was n both before and after. Readers map the file read-only, so none can hold up the writer;
 * and a writer killed at any instruction leaves at worst one slot with seq = 0, which its
 * successor, resuming from head, writes again.
 *
 * A file appears whole or not at all, and never changes size or layout: a new one replaces it. */
#pragma once

#include "libshared/base/time.h"

#include <stddef.h>

constexpr int RING_PATH_MAX = 160;

typedef struct {
    char path[RING_PATH_MAX];
    uint64_t layout;
    uint32_t frame_size;
    uint32_t slots;
} RingSpec;

typedef enum {
    RING_OK,
    /* There is no such file. */
    RING_ABSENT,
    /* Another writer has it. */
    RING_BUSY,
    /* It holds another frame layout, or is not a ring. */
    RING_FOREIGN,
    /* See errno. */
    RING_FAILED,
} RingStatus;

/* One end of a ring. Zero is closed. */
typedef struct {
    struct RingHeader *header;
    int fd;
    uint32_t frame_size;
    uint32_t slots;
    /* A reader's last frame, and how many were overwritten before ring_read_next reached them. */
    uint64_t cursor;
    uint64_t lost;
} Ring;

/* Becomes the ring's only writer, making or replacing the file if need be. The file takes its
 * owner and group from its folder. */
RingStatus ring_open_writer(Ring *ring, const RingSpec *spec);

RingStatus ring_open_reader(Ring *ring, const RingSpec *spec);

void ring_close(Ring *ring);

/* The newest frame's number; 0 if there is none. */
uint64_t ring_head(const Ring *ring);

void ring_write(Ring *ring, const void *frame);

/* Saves the system call, for a ring whose readers look on their own clock. */
void ring_write_quietly(Ring *ring, const void *frame);

/* Each returns whether there was an unread frame, and may scribble on `frame` if not. */
bool ring_read_newest(Ring *ring, void *frame);
bool ring_read_next(Ring *ring, void *frame);

/* Sleeps until there is an unread frame, the deadline or a signal. Returns whether there is one. */
bool ring_wait(const Ring *ring, Nanos deadline);

/* Whether the file has been removed or replaced, so that this end must be opened again. */
bool ring_is_stranded(const Ring *ring);

/* Whether a living process is the writer of the ring at this path. Takes no lock. */
bool ring_has_writer(const char *path);

/* Moving frames. ring.h explains the protocol. */
#include "libshared/base/clock.h"
#include "libshared/ipc/ring_layout.h"

#include <limits.h>
#include <linux/futex.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A reader that is lapped this often in a row gives up until its next call. */
constexpr int READ_ATTEMPTS = 8;

static RingSlot *slot_of(const Ring *ring, uint64_t seq)
{
    char *slots = (char *)(ring->header + 1);
    return (RingSlot *)(slots + seq % ring->slots * ring_slot_size(ring->frame_size));
}

uint64_t ring_head(const Ring *ring)
{
    return atomic_load_explicit(&ring->header->head, memory_order_acquire);
}

void ring_write_quietly(Ring *ring, const void *frame)
{
    const uint64_t seq = ring_head(ring) + 1;
    RingSlot *slot = slot_of(ring, seq);
    atomic_store_explicit(&slot->seq, 0, memory_order_relaxed);
    atomic_thread_fence(memory_order_release);
    memcpy(slot->frame, frame, ring->frame_size);
    atomic_store_explicit(&slot->seq, seq, memory_order_release);
    atomic_store_explicit(&ring->header->head, seq, memory_order_release);
    atomic_store_explicit(&ring->header->futex, (uint32_t)seq, memory_order_release);
}

void ring_write(Ring *ring, const void *frame)
{
    ring_write_quietly(ring, frame);
    /* Not FUTEX_PRIVATE_FLAG, which never wakes another process. */
    syscall(SYS_futex, &ring->header->futex, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

static bool copy_frame(const Ring *ring, uint64_t seq, void *frame)
{
    const RingSlot *slot = slot_of(ring, seq);
    if (seq == 0 || atomic_load_explicit(&slot->seq, memory_order_acquire) != seq) {
        return false;
    }
    memcpy(frame, slot->frame, ring->frame_size);
    atomic_thread_fence(memory_order_acquire);
    return atomic_load_explicit(&slot->seq, memory_order_relaxed) == seq;
}

bool ring_read_newest(Ring *ring, void *frame)
{
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        const uint64_t head = ring_head(ring);
        if (head == ring->cursor) {
            return false;
        }
        ring->cursor = head;
        if (copy_frame(ring, head, frame)) {
            return true;
        }
    }
    return false;
}

bool ring_read_next(Ring *ring, void *frame)
{
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        const uint64_t head = ring_head(ring);
        if (head <= ring->cursor) {
            ring->cursor = head;
            return false;
        }
        if (head - ring->cursor > ring->slots) {
            ring->lost += head - ring->cursor - ring->slots;
            ring->cursor = head - ring->slots;
        }
        if (copy_frame(ring, ++ring->cursor, frame)) {
            return true;
        }
        ring->lost++;
    }
    return false;
}

bool ring_wait(const Ring *ring, Nanos deadline)
{
    const uint32_t before = atomic_load_explicit(&ring->header->futex, memory_order_acquire);
    if (ring_head(ring) == ring->cursor) {
        const struct timespec until = timespec_from(deadline);
        syscall(SYS_futex, &ring->header->futex, FUTEX_WAIT_BITSET, before, &until, NULL,
                FUTEX_BITSET_MATCH_ANY);
    }
    /* Look again even after a time-out: a writer can be killed between publishing and waking. */
    return ring_head(ring) != ring->cursor;
}

/* What a stage may take for granted of a frame that it has read from a ring. */
#pragma once

#include "libshared/ipc/channel.h"

/* As record_flaw, and also for an id that indexes nothing, or a parameter outside its range. */
const char *frame_flaw(RingId ring, const void *frame);

/* Stages glance into empty slots, which are not checked. This zeroes those that hold nonsense. */
void frame_clean_empty_slots(RingId ring, void *frame);

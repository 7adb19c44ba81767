/* What has happened, told from the difference between two looks. */
#pragma once

#include "libshared/ipc/channel.h"
#include "libshared/status/snapshot.h"

typedef struct {
    void (*tell)(void *context, Nanos time, const char *kind, const char *text);
    void *context;
} Listener;

/* From one frame of a ring to its next. */
void events_between_frames(const Listener *listener, RingId ring, const AnyFrame *before,
                           const AnyFrame *after);

void events_between_processes(const Listener *listener, const Snapshot *before,
                              const Snapshot *after);

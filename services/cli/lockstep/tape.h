/* Writes a recording straight from steps that run in this process. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/recording/chunk.h"
#include "services/cli/tracking.h"

typedef struct {
    int fd;
    Chunk chunk;
    /* Set by the first write that fails. */
    Error trouble;
} Tape;

/* The descriptor stays the caller's. */
void tape_begin(Tape *tape, int fd, const char *instance, Nanos start);

void tape_add(Tape *tape, const char *title, const void *frame);

/* Adds the frames that a packet has renewed. */
void tape_add_tracking(Tape *tape, const Tracking *tracking, Renewed renewed);

/* Call once a moment's frames are in. Returns whether that has completed a chunk. */
bool tape_advance(Tape *tape, Nanos now);

bool tape_end(Tape *tape, Error *error);

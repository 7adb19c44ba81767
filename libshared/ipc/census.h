/* A reader on every ring of an instance, including those that appear later. For observers. */
#pragma once

#include "libshared/ipc/channel.h"

constexpr int MAX_RINGS = 96;

/* A ring's file name, such as "health@strategy@default". */
typedef char RingTitle[64];

typedef struct {
    RingTitle title;
    RingId id;
    Reader reader;
} CensusEntry;

typedef struct {
    const char *instance;
    CensusEntry entries[MAX_RINGS];
    size_t count;
} Census;

/* The ring that a title is one of; RING_COUNT if this version has none of that name. */
RingId ring_of_title(const char *title);

/* Opens the rings that are new, at their oldest frame. When there are too many, one whose writer
 * has gone makes way. */
void census_refresh(Census *census);

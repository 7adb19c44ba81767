#pragma once

#include "libshared/status/snapshot.h"

/* The score, the phase of play and the latency, in one line. */
void status_headline(const Snapshot *snapshot, char *out, size_t size);

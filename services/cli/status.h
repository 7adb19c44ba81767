#pragma once

#include "services/cli/snapshot.h"

/* The score, the phase of play and the latency, in one line. */
void status_headline(const Snapshot *snapshot, char *out, size_t size);

/* The address map: which part of which ring goes out under which address, and how often. */
#pragma once

#include "libshared/ipc/channel.h"
#include "services/telemetry/osc.h"

typedef struct {
    const char *address;
    RingId ring;
    /* A member of the ring's frame, or NULL for all of it. */
    const char *member;
} Branch;

typedef struct {
    const char *name;
    /* Of its rate in TelemetryParams. */
    size_t rate_offset;
    Branch branches[4];
} Topic;

constexpr int TOPIC_COUNT = 8;

/* Ends with a row of zeros, as does each topic's list of branches. */
extern const Topic TOPICS[TOPIC_COUNT + 1];

Member branch_member(const Branch *branch);

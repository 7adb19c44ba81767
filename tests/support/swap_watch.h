/* Follows every plan, to see whether a swap costs a frame. */
#pragma once

#include "tests/support/rig.h"

typedef struct {
    uint64_t plans;
    /* Plans made by the fallback; worlds that got no plan; plans from an earlier world's intents.
     */
    uint64_t without_intents, skipped, late;
    /* When a plan last followed a new choice of strategy. */
    Nanos changed_ns;
} SwapWatch;

/* Takes over rig->on_commands. The tally is kept up to date as the rig plays. */
const SwapWatch *swap_watch_begin(Rig *rig);

/* Times camera packets from outside the stack: from just before one is sent, to the kernel's
 * receipt of the first command packet that reflects it.
 *
 * Radio also sends on its own tick, so the next packet proves nothing. Which one reflects a camera
 * packet is read from the sequence numbers in the rings: its plan must come from intents that
 * answer a world that has taken that packet in. No time is taken from them. */
#pragma once

#include "tests/bench/samples.h"
#include "tests/support/rig.h"

/* Plays for this long, adding a latency in µs for every camera packet. The rig's own hooks still
 * run, first. */
void stopwatch_run(Rig *rig, Nanos span, Samples *latencies);

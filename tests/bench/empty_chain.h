/* The floor under the pipeline's latency: five processes that pass a 2 KiB frame from a UDP packet,
 * through four rings, to a UDP packet, and do nothing else. They run as the real ones do. */
#pragma once

#include "tests/bench/samples.h"

#include "libshared/base/time.h"

/* Adds a latency in µs for each packet, sent at this interval for this long. */
void empty_chain_measure(const char *instance, Nanos interval, Nanos span, Samples *latencies);

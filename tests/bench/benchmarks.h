#pragma once

#include "tests/support/rig.h"

/* Starts a stack, plays until it is whole and driving, and prints the head of a table. */
void bench_begin(Rig *rig);

static inline double milliseconds(Nanos span)
{
    return (double)span / MILLISECOND;
}

typedef int Benchmark(int argc, char **argv);

Benchmark bench_latency;
Benchmark bench_chaos;
Benchmark bench_swaps;
Benchmark bench_stalls;
Benchmark bench_observers;
Benchmark bench_tracking;
Benchmark bench_kicks;
Benchmark bench_search;
Benchmark bench_planners;
Benchmark bench_bezier;
Benchmark bench_traffic;
Benchmark bench_rogue;
Benchmark bench_control;
Benchmark bench_physics;
Benchmark bench_calibration;

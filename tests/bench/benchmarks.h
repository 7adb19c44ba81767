#pragma once

#include "tests/support/rig.h"

/* Fresh for each run, unless $DUGOUT_BENCH_SEED gives it. */
uint32_t bench_seed(void);

/* A row that begins a part of the two-column table. */
void bench_heading(const char *title);

/* Opens a field with that seed. */
void bench_open(Rig *rig);

/* Starts a stack, plays until it is whole and driving, and prints the heading, if there is one. */
void bench_launch(Rig *rig, const char *title);

static inline double milliseconds(Nanos span)
{
    return (double)span / MILLISECOND;
}

typedef int Benchmark(int argc, char **argv);

Benchmark bench_latency;
Benchmark bench_interfaces;
Benchmark bench_commands;
Benchmark bench_soak;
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

#pragma once

typedef int Benchmark(int argc, char **argv);

Benchmark bench_latency;

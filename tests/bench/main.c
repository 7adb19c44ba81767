#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>

static const struct {
    const char *name;
    Benchmark *run;
    const char *about;
} BENCHMARKS[] = {
    {"latency", bench_latency, "Camera packet to command, CPU, memory and start-up"},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(BENCHMARKS); i++) {
        if (text_equal(argv[1], BENCHMARKS[i].name)) {
            return BENCHMARKS[i].run(argc - 1, argv + 1);
        }
    }
    puts("Usage: dugout-bench NAME [OPTIONS]\n");
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        printf("  %-10s %s\n", BENCHMARKS[i].name, BENCHMARKS[i].about);
    }
    return EXIT_USAGE;
}

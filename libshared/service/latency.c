#include "libshared/service/latency.h"

#include <string.h>

#define WINDOW (5 * SECOND)
#define SMALLEST_S 1e-6f
#define BINS_PER_DOUBLING 16.0f

void latency_add(LatencyMeter *meter, Nanos latency)
{
    const float bin = BINS_PER_DOUBLING * log2f(maxf(seconds(latency) / SMALLEST_S, 1));
    meter->bins[0][(int)minf(bin, LATENCY_BINS - 1)]++;
}

static float percentile(const LatencyMeter *meter, uint64_t total, uint64_t percent)
{
    uint64_t below = 0;
    for (int bin = 0; bin < LATENCY_BINS; bin++) {
        below += meter->bins[0][bin] + meter->bins[1][bin];
        if (below * 100 > total * percent) {
            return SMALLEST_S * exp2f(((float)bin + 0.5f) / BINS_PER_DOUBLING);
        }
    }
    return 0;
}

Latency latency_read(LatencyMeter *meter, Nanos now)
{
    if (now >= meter->window_ends_ns) {
        memcpy(meter->bins[1], meter->bins[0], sizeof meter->bins[0]);
        memset(meter->bins[0], 0, sizeof meter->bins[0]);
        meter->window_ends_ns = now + WINDOW;
    }
    uint64_t total = 0;
    for (int bin = 0; bin < LATENCY_BINS; bin++) {
        total += meter->bins[0][bin] + meter->bins[1][bin];
    }
    return (Latency){percentile(meter, total, 50), percentile(meter, total, 99)};
}

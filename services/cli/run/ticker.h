/* Prints the score and the latency every second. A stalled terminal cannot delay a restart. */
#pragma once

#include "libshared/base/time.h"
#include "libshared/service/courier.h"

typedef struct {
    const char *instance;
    Nanos started_ns, due_ns;
    Courier courier;
} Ticker;

void ticker_start(Ticker *ticker, const char *instance);

/* Prints a line if one is due. */
void ticker_tick(Ticker *ticker);

void ticker_finish(Ticker *ticker);

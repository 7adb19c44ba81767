#include "services/cli/run/ticker.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "services/cli/status.h"

#include <unistd.h>

static void print_line(const Message *message)
{
    courier_write_line(STDOUT_FILENO, "", message);
}

void ticker_start(Ticker *ticker, const char *instance)
{
    const Nanos now = clock_now();
    *ticker = (Ticker){.instance = instance, .started_ns = now, .due_ns = now + SECOND};
    courier_start(&ticker->courier, print_line);
}

void ticker_tick(Ticker *ticker)
{
    static Snapshot snapshot;
    const Nanos now = clock_now();
    if (now < ticker->due_ns) {
        return;
    }
    const long elapsed_s = (long)((now - ticker->started_ns) / SECOND);
    ticker->due_ns = ticker->started_ns + (elapsed_s + 1) * SECOND;
    Error error;
    if (snapshot_take(&snapshot, ticker->instance, &error)) {
        char headline[256];
        status_headline(&snapshot, headline, sizeof headline);
        Message message = {0};
        TEXT_SET(message.text, "%2ld:%02ld  %s", elapsed_s / 60, elapsed_s % 60, headline);
        courier_send(&ticker->courier, &message);
    }
}

void ticker_finish(Ticker *ticker)
{
    courier_finish(&ticker->courier);
}

#include "libshared/service/notify.h"

#include "libshared/base/text.h"
#include "libshared/service/courier.h"
#include "libshared/service/libsystemd.h"

#include <inttypes.h>
#include <stdlib.h>

/* Not the log's courier: a stalled journal must not starve the watchdog. */
static Courier courier;
static Libsystemd systemd;
static uint64_t watchdog_us;

static void deliver(const Message *message)
{
    systemd.notify(false, message->text);
}

void notify_start(void)
{
    if (getenv("NOTIFY_SOCKET")) {
        systemd = libsystemd_load();
        systemd.watchdog_enabled(false, &watchdog_us);
        courier_start(&courier, deliver);
    }
}

void notify_ready(void)
{
    courier_send(&courier, &(Message){.text = "READY=1"});
}

void notify_alive(const HealthFrame *health, Nanos hang_limit)
{
    if (!courier.running) {
        return;
    }
    /* Each line is an instruction to systemd, and it refuses a status that is not UTF-8. */
    Line problem;
    TEXT_SET(problem, "%s", health->problem);
    text_make_printable(problem);
    const uint64_t patience_us =
        watchdog_us && hang_limit ? watchdog_us + (uint64_t)(hang_limit / 1000) : 0;
    Message message = {0};
    TEXT_SET(message.text,
             "WATCHDOG=1\nWATCHDOG_USEC=%" PRIu64 "\nSTATUS=%.0f Hz, %.0f µs from the camera%s%s",
             patience_us, (double)health->rate, (double)health->latency.median_s * 1e6,
             problem[0] ? "; " : "", problem);
    courier_send(&courier, &message);
}

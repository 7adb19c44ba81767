#include "libshared/net/flood.h"

#include "libshared/base/clock.h"

#define LONGEST_BURST (100 * MILLISECOND)
#define EFFORT_CREDIT (10 * MILLISECOND)
/* Well short of being taken for hung. */
#define LONGEST_REST (20 * MILLISECOND)

constexpr int TIME_PER_WORK = 3;

bool quota_admit(Quota *quota, Nanos arrival)
{
    if (quota->paid_until_ns - arrival > LONGEST_BURST) {
        return false;
    }
    quota->paid_until_ns = later(quota->paid_until_ns, arrival) + SECOND / MOST_PACKET_RATE;
    return true;
}

void effort_rest(Effort *effort)
{
    struct timespec cpu;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    const Nanos now = clock_now();
    const Nanos work = timespec_nanos(cpu) - effort->cpu_ns;
    effort->cpu_ns += work;
    effort->paid_until_ns =
        earlier(later(effort->paid_until_ns, now - work - EFFORT_CREDIT) + TIME_PER_WORK * work,
                now + LONGEST_REST);
    if (effort->paid_until_ns > now) {
        clock_sleep_until(effort->paid_until_ns);
    }
}

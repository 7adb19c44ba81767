#include "libshared/base/clock.h"

static Nanos read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return timespec_nanos(time);
}

Nanos clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

Nanos clock_unix(void)
{
    return read_clock(CLOCK_REALTIME);
}

void clock_sleep_until(Nanos deadline)
{
    const struct timespec until = timespec_from(deadline);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

void clock_sleep(Nanos span)
{
    clock_sleep_until(clock_now() + span);
}

struct timespec timespec_from(Nanos time)
{
    return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
}

Nanos timespec_nanos(struct timespec time)
{
    return time.tv_sec * SECOND + time.tv_nsec;
}

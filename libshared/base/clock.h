/* The real clock. Steps never include this: they are given the time. */
#pragma once

#include "libshared/base/time.h"

#include <time.h>

Nanos clock_now(void);

/* Nanoseconds since 1970, for talking to other machines. */
Nanos clock_unix(void);

/* Sleeps until the deadline, or until a signal is handled. */
void clock_sleep_until(Nanos deadline);

void clock_sleep(Nanos span);

struct timespec timespec_from(Nanos time);
Nanos timespec_nanos(struct timespec time);

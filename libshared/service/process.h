/* What a service asks of the kernel. */
#pragma once

#include "libshared/base/time.h"

#include <pthread.h>

/* SCHED_FIFO priorities. A stage that spins starves only those below it, so the path of a HALT
 * comes first, and the stages whose loss matters least come last. */
typedef enum {
    PRIORITY_ORDINARY = 0,
    PRIORITY_STRATEGY = 10,
    PRIORITY_PLANNER = 11,
    PRIORITY_WORLD = 12,
    PRIORITY_VISION = 13,
    PRIORITY_REFEREE = 19,
    PRIORITY_RADIO = 20,
} Priority;

/* From now on SIGTERM, SIGINT and SIGHUP interrupt a wait and are remembered. */
void process_catch_signals(void);
bool process_should_stop(void);

/* Gives this thread real-time priority and, if RLIMIT_MEMLOCK allows, keeps the process's pages in
 * memory. False without the right to that priority. */
bool process_go_realtime(Priority priority);

/* Gives that up, so that a slow exit holds nobody back. */
void process_go_ordinary(void);

/* Keeps this thread on the nth core from the last that it may use. 0 changes nothing. */
void process_keep_to_core(uint32_t nth_from_last);

/* The kernel kills this process, even a stopped one, unless this is called again within `limit`.
 * A limit of 0 calls that off. */
void process_die_unless_back_in(Nanos limit);

/* A thread with a small stack, that takes no signals. */
bool process_start_thread(pthread_t *thread, void *(*run)(void *), void *context);

/* libsystemd is loaded only by a process that systemd has started. Before version 256 it brings six
 * more libraries with it, which cost every other process 0.8 MB and a slower start. */
#pragma once

#include <stdint.h>

/* sd_notify(3), sd_watchdog_enabled(3) and sd_journal_send(3). */
typedef struct {
    int (*notify)(int unset_environment, const char *state);
    int (*watchdog_enabled)(int unset_environment, uint64_t *usec);
    int (*journal_send)(const char *format, ...);
} Libsystemd;

/* Exits if the library is missing. */
Libsystemd libsystemd_load(void);

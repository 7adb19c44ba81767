/* Starts the services as children, and restarts those that die: systemd's job, without systemd. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

#include <sys/types.h>

constexpr int MAX_CHILDREN = 48;
constexpr int MAX_CHILD_ARGUMENTS = 4;

typedef struct {
    /* The program is dugout-SERVICE. A strategy also has a seat. */
    const char *service;
    Name instance, seat;
    const char *arguments[MAX_CHILD_ARGUMENTS + 1];
    /* 0 while it is not running. */
    pid_t pid;
    Nanos started_ns;
    /* When to start it again, or 0 for never. */
    Nanos restart_ns;
    uint32_t early_deaths;
    /* It has been told to stop, and whether to start it again then. */
    bool dismissed, recalled;
} Child;

typedef struct {
    Child children[MAX_CHILDREN];
    size_t count;
    int signal_fd;
    /* A signal has asked for the end. */
    bool interrupted;
} Supervisor;

void supervisor_begin(Supervisor *supervisor);

/* Starts a child, given its service, instance, seat and arguments. */
bool supervisor_add(Supervisor *supervisor, Child child, Error *error);

/* The child in this seat, whether running or waiting to restart; or NULL. */
Child *supervisor_find(Supervisor *supervisor, const char *instance, const char *seat);

/* Stops a child, for good or to start it afresh. */
void supervisor_dismiss(Child *child, bool recall);

/* Sleeps until a signal, a restart that is due, the deadline, or `fd` (if not -1) being readable.
 */
void supervisor_wait(Supervisor *supervisor, int fd, Nanos deadline);

/* A child that has ended, with its exit status (128 plus the signal for a kill); or NULL. One that
 * died, as opposed to finishing or giving up, is due for a restart. */
Child *supervisor_reap(Supervisor *supervisor, int *status);

/* Stops every child, radio first so that the robots stop before their cameras do. */
void supervisor_end(Supervisor *supervisor);

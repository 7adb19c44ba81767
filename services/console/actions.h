/* What the page may do to a running stack. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

typedef struct {
    /* A command line for `dugout`. With none, the action is for the simulator. */
    const char *words[4];
    MeddleFrame meddling;
} Action;

/* Either argument may be NULL, and the action points into them. */
bool action_read(const char *name, const char *first, const char *second, Action *action,
                 Error *said);

/* Whether or not it works, `said` is for the person who asked. */
bool action_run(const char *instance, const Action *action, Error *said);

/* What the console shows: the rings, or a recording. */
#pragma once

#include "libshared/recording/recording.h"
#include "services/console/actions.h"

#include <stdio.h>

typedef struct {
    /* Writes a scene, for one thread at a time. A recording takes `at_s` from its start, and then
     * goes `steps` world frames on or back. */
    void (*write)(void *context, double at_s, int steps, FILE *out);
    /* NULL for a recording. */
    bool (*operate)(void *context, const Action *action, Error *said);
    void *context;
    const char *title;
    double duration_s;
} Source;

/* Reads the rings only when a page asks. */
Source source_live(const char *instance);

Source source_recorded(Recording *recording, const char *title);

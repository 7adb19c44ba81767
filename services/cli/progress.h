/* A line on standard error for a job that takes over a second. */
#pragma once

#include "libshared/base/time.h"

typedef struct {
    const char *doing;
    Nanos due_ns;
    bool shown;
} ProgressLine;

void progress_show(ProgressLine *line, double share);

void progress_end(ProgressLine *line);

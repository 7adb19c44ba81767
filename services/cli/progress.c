#include "services/cli/progress.h"

#include "libshared/base/clock.h"

#include <stdio.h>
#include <unistd.h>

void progress_show(ProgressLine *line, double share)
{
    const Nanos now = clock_now();
    if (line->due_ns == 0) {
        line->due_ns = now + SECOND;
    } else if (now >= line->due_ns) {
        const bool terminal = isatty(STDERR_FILENO);
        fprintf(stderr, "%s: %.0f%%%c", line->doing, 100 * share, terminal ? '\r' : '\n');
        line->shown = terminal;
        line->due_ns = now + (terminal ? SECOND / 5 : 2 * SECOND);
    }
}

void progress_end(ProgressLine *line)
{
    fputs(line->shown ? "\033[K" : "", stderr);
}

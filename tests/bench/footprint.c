#include "tests/bench/footprint.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void footprint_add(Footprint *footprint, pid_t pid)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    char text[128];
    TEXT_SET(text, "/proc/%d/fd", pid);
    DIR *descriptors = opendir(text);
    TEXT_SET(text, "/proc/%d/statm", pid);
    FILE *statm = fopen(text, "re");
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0 || !descriptors ||
        !statm || !fgets(text, sizeof text, statm)) {
        quit(EXIT_FAILURE, "a process died during the benchmark");
    }
    for (const struct dirent *entry = NULL; (entry = readdir(descriptors));) {
        footprint->descriptors += entry->d_type == DT_LNK;
    }
    closedir(descriptors);
    fclose(statm);
    footprint->cpu_s += (double)timespec_nanos(used) / SECOND;
    footprint->resident_mb += strtod(strchr(text, ' '), NULL) * getpagesize() / 1e6;
    footprint->processes++;
}

Footprint footprint_of_services(const Rig *rig)
{
    Footprint footprint = {0};
    const Snapshot *stack = rig_snapshot(rig);
    for (const Process *each = stack->processes; each < stack->processes + stack->process_count;
         each++) {
        if (each->state < PROCESS_DEAD) {
            footprint_add(&footprint, (pid_t)each->health.pid);
        }
    }
    return footprint;
}

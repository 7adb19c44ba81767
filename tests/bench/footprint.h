/* What processes hold, and have used. */
#pragma once

#include "tests/support/rig.h"

typedef struct {
    /* Shared pages count once for each process. */
    double cpu_s, resident_mb;
    int descriptors, processes;
} Footprint;

void footprint_add(Footprint *footprint, pid_t pid);

/* Of every service that is running. */
Footprint footprint_of_services(const Rig *rig);

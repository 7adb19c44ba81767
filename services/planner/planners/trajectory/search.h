/* Searches drivable trajectories for the quickest that keeps clear.
 *
 * Each candidate is a detour (steer towards some velocity for a while) and then the quickest move
 * to the target. The direct way is tried first, then the last winner, which keeps the path from
 * dithering; then detours all round, if need be; then small changes to the best so far. */
#pragma once

#include "services/planner/search/hunt.h"

/* What one robot's search remembers between calls. Zero is a fresh start. */
typedef struct {
    Detour detour;
    /* The last winner's penalty, and the calls since the last look all round. */
    float penalty;
    uint32_t calls;
    Random random;
    Crossing crossing;
} Search;

/* `elapsed_s` is the time since the last call's start. The work is bounded by count. */
Route search_route(Search *search, const Course *course, const Kernels *kernels, float elapsed_s);

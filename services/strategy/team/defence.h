/* The defenders' jobs: a wall, cover at the ball, a marker for each threat, and cutting passes. */
#pragma once

#include "services/strategy/team/roles.h"

/* Adds a job just goal-side of a ball that is being fought for. Returns whether it did. */
bool defence_add_cover(Jobs *jobs, const Situation *situation);

/* Adds up to `count` jobs, the most needed first; fewer if there is no more to guard against. */
void defence_add_jobs(Jobs *jobs, const Situation *situation, int count);

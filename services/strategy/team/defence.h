/* The defenders' jobs: a wall against the ball, a marker for each threat, and cutting passes. */
#pragma once

#include "services/strategy/team/roles.h"

/* Adds up to `count` jobs, the most needed first; fewer if there is no more to guard against. */
void defence_add_jobs(Jobs *jobs, const Situation *situation, int count);

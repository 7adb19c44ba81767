/* Following a whole path: when to search for another, and when the local layer takes over. */
#pragma once

#include "services/planner/planners/pilot.h"

/* Finds a path through leg->workshop->terrain, in the workshop's points. */
typedef bool PathSearch(Pilot *pilot, const Leg *leg, Path *path);

Route guide_route(Pilot *pilot, const Leg *leg, PathSearch *search);

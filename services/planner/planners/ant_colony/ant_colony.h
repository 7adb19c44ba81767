/* Ant colony search on the grid. docs/planners.md sets the two colonies side by side. */
#pragma once

#include "services/planner/paths/quest.h"

GridSearch ant_colony_improved;
GridSearch ant_colony_basic;

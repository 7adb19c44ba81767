/* A*, which finds a shortest path on the grid: the yardstick for the rest. */
#pragma once

#include "services/planner/paths/quest.h"

GridSearch a_star;

/* The probabilistic grid search with positive feedback. Each step is drawn by a priority towards
 * the goal, times the strength of its link. Walks run in groups, and only each group's shortest
 * strengthens its links, which keeps the walks varied. */
#pragma once

#include "services/planner/paths/quest.h"

GridSearch grid_feedback;

/* The genetic search of Guo, Lü and Yang over a curve's control points, with their settings. */
#pragma once

#include "services/planner/paths/quest.h"
#include "services/planner/planners/bezier_ga/curve.h"

/* The fittest after the last generation. `insight` may be NULL. */
Genes bezier_evolve(const Stretch *stretch, Merit merit, Random *random, Insight *insight);

/* Writes CURVE_LINES + 1 points. */
void bezier_path(const Genes *genes, const Stretch *stretch, Path *path);

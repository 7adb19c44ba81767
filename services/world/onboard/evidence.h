/* A grid of Dempster-Shafer evidence from sonar. Each cell has a mass for "occupied" and one for
 * "empty"; the rest is ignorance, which is what tells a room not yet seen from one in dispute. */
#pragma once

#include "libshared/onboard/chart.h"
#include "libshared/onboard/sensors.h"

typedef struct {
    float occupied, empty;
} Masses;

typedef struct {
    /* Kept up to date with the masses. */
    ChartFrame chart;
    Masses cells[CHART_CELLS];
    /* The last echo that touched each cell, or for a wall of the map EVIDENCE_WALL. */
    uint32_t touched[CHART_CELLS];
    uint32_t echoes;
} Evidence;

/* Dempster's rule. */
Masses masses_combined(Masses a, Masses b);

/* Covers the box between two corners. It carries on from the last chart if that covers the same. */
void evidence_begin(Evidence *evidence, Vec2 low, Vec2 high, const ChartFrame *last);

/* No echo changes a wall of the map. */
void evidence_add_wall(Evidence *evidence, Wall wall);

/* Takes a reading, which is infinite for no echo. Returns whether it came from a place that was
 * thought clear. */
bool evidence_hear(Evidence *evidence, Beam beam, float cone, float range, bool explained);

/* Where the robot stands is empty. */
void evidence_stand(Evidence *evidence, Vec2 centre, float radius);

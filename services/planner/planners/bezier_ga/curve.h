/* A cubic Bézier curve from the robot to its target, and how good it is. */
#pragma once

#include "schemas/frames.h"
#include "services/planner/paths/terrain.h"

constexpr int GENES = 4;
constexpr int CURVE_LINES = 2 * LANES;

/* The two free control points, as x, y, x, y. The robot is at (0, 0) and the target at (1, 0). */
typedef struct {
    float values[GENES];
} Genes;

/* A terrain in those same coordinates, with the obstacles that count. */
typedef struct {
    const Terrain *terrain;
    Vec2 origin, span;
    Limits limits;
    Vec2 velocity;
    Obstacle obstacles[MAX_DISCS + MAX_ROBOTS];
    int count;
    /* Some curve could meet a box, the corridor or a wall. */
    bool fenced;
} Stretch;

typedef struct {
    float x[CURVE_LINES + 1], y[CURVE_LINES + 1];
} Curve;

void stretch_of(Stretch *stretch, const Terrain *terrain, const Course *course);

/* From the stretch's coordinates to the field's. */
Vec2 stretch_point(const Stretch *stretch, Vec2 point);

/* From a vector on the field to the stretch's coordinates. */
Vec2 stretch_vector(const Stretch *stretch, Vec2 vector);

void curve_of(Curve *curve, const Genes *genes);

/* In metres. */
float curve_length(const Curve *curve, const Stretch *stretch);

/* The least time in which a robot can drive it and stop, slowing for its bends. */
float curve_time_s(const Curve *curve, const Stretch *stretch);

/* The least gap from contact with an obstacle, in metres. */
float curve_clearance(const Curve *curve, const Stretch *stretch);

float curve_fitness(const Genes *genes, const Stretch *stretch, Merit merit);

/* One robot's path-finding problem. Obstacles are already grown by the robot's radius. */
#pragma once

#include "libshared/math/box.h"
#include "libshared/physics/trajectory.h"

enum {
    LANES = 8,
    MAX_DISCS = 256,
    MAX_BOXES = 16
};

/* Moving discs, laid out for the vector path. */
typedef struct {
    int count;
    float x[MAX_DISCS], y[MAX_DISCS], vx[MAX_DISCS], vy[MAX_DISCS];
    /* Centres this near are in contact. */
    float radius[MAX_DISCS];
} Discs;

typedef struct {
    Motion start;
    Vec2 target;
    Limits limits;
    float robot_radius;
    /* The robot's whole disc stays inside the walls and outside the boxes. */
    Box walls;
    Box boxes[MAX_BOXES];
    int box_count;
    Discs discs;
    /* The gap worth a detour. */
    float margin;
    /* Discs are taken to stop after this long. INFINITY says that their motion is certain;
     * otherwise a meeting also counts for less the later it is. */
    float prediction_s;
} Course;

static inline void course_add_disc(Course *course, Vec2 position, Vec2 velocity, float radius)
{
    Discs *discs = &course->discs;
    const int i = discs->count++;
    discs->x[i] = position.x;
    discs->y[i] = position.y;
    discs->vx[i] = velocity.x;
    discs->vy[i] = velocity.y;
    discs->radius[i] = radius + course->robot_radius;
}

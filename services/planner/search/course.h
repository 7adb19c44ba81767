/* One robot's path-finding problem. Obstacles are already grown by the robot's radius. */
#pragma once

#include "libshared/math/box.h"
#include "libshared/math/lanes.h"
#include "libshared/physics/trajectory.h"

constexpr int MAX_DISCS = 256;
constexpr int MAX_BOXES = 16;

/* Moving discs, laid out for the vector path. */
typedef struct {
    int count;
    float x[MAX_DISCS], y[MAX_DISCS], vx[MAX_DISCS], vy[MAX_DISCS];
    /* Centres this near are in contact. */
    float radius[MAX_DISCS];
    /* How fast its margin grows with time, as a share of our own speed. */
    float growth[MAX_DISCS];
} Discs;

/* The lowest limit of speed. */
#define CRAWL 0.01f

/* Trajectories are checked in steps, a block of lanes at a time. */
#define STEP_S 0.08f

constexpr int TRACE_BLOCKS = 3;
constexpr int TRACE_STEPS = TRACE_BLOCKS * LANES;

/* A teammate's plan, sampled at each step. */
typedef struct {
    float x[TRACE_STEPS + 1], y[TRACE_STEPS + 1];
    Box bounds[TRACE_BLOCKS];
    /* Between these times it is moving, and could still give way. */
    float yields_from_s, yields_until_s;
} Trace;

typedef struct {
    const Trace *trace;
    /* It has the lower priority. */
    bool yields;
} Mate;

/* Everything within `radius` of a segment. A radius of 0 is nothing. */
typedef struct {
    Vec2 from, to;
    float radius;
} Corridor;

typedef struct {
    Motion start;
    Vec2 target;
    /* To cross the target at, and in how long. Zeros come to rest on it as soon as can be. */
    Vec2 velocity;
    float arrival_s;
    Limits limits;
    float robot_radius;
    /* The robot's whole disc stays inside the walls and outside the boxes. */
    Box walls;
    Box boxes[MAX_BOXES];
    int box_count;
    Mate mates[MAX_ROBOTS];
    int mate_count;
    Corridor corridor;
    /* The gap worth a detour. */
    float margin;
    /* Discs are taken to stop after this long. INFINITY says that their motion is certain;
     * otherwise a meeting also counts for less the later it is. */
    float prediction_s;
    /* Last, so that the rest can be copied without them. */
    Discs discs;
} Course;

/* The farthest that a path can be from the chord across one step of it. */
static inline float course_chord_error(const Course *course)
{
    return course->limits.acceleration * STEP_S * STEP_S / 8;
}

static inline void course_add_disc(Course *course, Vec2 position, Vec2 velocity, float radius)
{
    Discs *discs = &course->discs;
    const int i = discs->count++;
    discs->x[i] = position.x;
    discs->y[i] = position.y;
    discs->vx[i] = velocity.x;
    discs->vy[i] = velocity.y;
    discs->growth[i] = 0;
    discs->radius[i] = radius + course->robot_radius;
}

/* Trying drivable trajectories against a course, and the checks that end every planner's work. */
#pragma once

#include "libshared/math/random.h"
#include "services/planner/search/crossing.h"
#include "services/planner/search/kernels.h"

/* A penalty under this is a graze of the margin. */
#define TOLERABLE 0.05f

typedef struct {
    Trajectory trajectory;
    /* There is no way to the target, or it hits something soon, so this only brakes. */
    bool blocked;
} Route;

/* Steer towards a velocity for a while, and then take the quickest move to the target. */
typedef struct {
    Vec2 velocity;
    float duration_s;
} Detour;

typedef struct {
    Detour detour;
    Trajectory trajectory;
    Risk risk;
    float cost;
} Candidate;

/* It begins with a best of infinite cost. */
typedef struct {
    const Course *course;
    const Kernels *kernels;
    Random *random;
    Candidate best;
} Hunt;

void hunt_try(Hunt *hunt, Detour detour);

/* Tries BATCH detours. To become the best, one must beat it by `handicap_s`. */
void hunt_try_batch(Hunt *hunt, const Detour *detours, float handicap_s);

/* Tries ways past the corners of the first box on the straight way, where others seldom fit. */
void hunt_skirt_box(Hunt *hunt, float handicap_s);

/* The best, checked. */
Route hunt_route(const Hunt *hunt);

/* The trajectory; or braking, if that avoids a contact that the trajectory would soon make. */
Route route_checked(const Course *course, const Kernels *kernels, const Trajectory *trajectory,
                    Risk risk);

/* The way that meets the course's arrival time or velocity, if it has one and that is clear. */
bool route_timed(Crossing *crossing, const Course *course, const Kernels *kernels, float elapsed_s,
                 Route *route);

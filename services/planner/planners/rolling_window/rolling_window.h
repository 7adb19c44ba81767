/* Local avoidance in two windows round the robot, after Ren's thesis. Each obstacle in the
 * prediction window gets a predicted region. When the way ahead meets one inside the avoidance
 * window, the robot passes it on a tangent; or, if it stands in the region, makes for the best
 * point on the window's rim. */
#pragma once

#include "services/planner/search/hunt.h"

/* Zero is a fresh start. */
typedef struct {
    /* It has taken over from the preferred trajectory, which has since been clear for `clear_s`. */
    bool avoiding;
    float clear_s;
    Detour detour;
    Random random;
    uint32_t takeovers;
} Window;

typedef struct {
    const Course *course;
    const Kernels *kernels;
    /* Of the prediction window. */
    float radius;
    float elapsed_s;
    /* What to drive if it is clear, and where to make for if not. */
    const Trajectory *preferred;
    Vec2 goal;
    /* Scratch. */
    Course *seen;
} Outlook;

/* The avoidance window's radius, as a share of the prediction window's. */
#define AVOIDANCE_SHARE 0.7f

Route rolling_window(Window *window, const Outlook *outlook);

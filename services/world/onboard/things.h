/* The ball and other robots, from both cameras, in the wheels' frame. A sight counts for more the
 * more confident it is; confidence grows with each sight from either camera, and falls when a
 * camera looks and finds nothing. */
#pragma once

#include "schemas/frames.h"
#include "services/world/onboard/belief.h"

/* The first is the ball's. */
constexpr int MAX_THINGS = 8;

typedef struct {
    Thing thing;
    /* Position and velocity. */
    Belief belief;
    /* 0 for an unused track. */
    float confidence;
    Nanos seen_ns;
} ThingTrack;

typedef struct {
    ThingTrack tracks[MAX_THINGS];
    Nanos time_ns;
} Things;

/* One camera's picture, and the robot when it was taken. */
typedef struct {
    const OnboardParams *params;
    const RobotState *robot;
    Lens lens;
    const Look *look;
    Stamp stamp;
} Glance;

Spot glance_spot(const Glance *glance, const Sight *sight);

void things_see(Things *things, const Glance *glance);

/* A velocity that could be mere noise is given as none. */
RobotState thing_estimate(const Things *things, const ThingTrack *track, Nanos time);

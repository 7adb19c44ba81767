/* What a robot's own cameras and sonars can reach. The simulator and the world share this. */
#pragma once

#include "schemas/frames.h"

/* A sonar's place, and the unit vector of its axis. */
typedef struct {
    Vec2 from, axis;
} Beam;

typedef struct {
    /* Infinite if nothing sends the sound back. */
    float range;
    /* A unit vector from the sonar to what does. */
    Vec2 way;
    /* That is a wall's face, met square on. */
    bool square;
} Reflection;

/* A panning camera follows its command with this time constant. */
#define PAN_LAG_S 0.03f

static inline bool is_onboard(const Params *params)
{
    return params->vision.source == VIEWPOINT_ONBOARD;
}

static inline bool is_in_rooms(const ParamsFrame *settings)
{
    return settings->itinerary.goals_count > 0;
}

/* A robot that limits its own acceleration is allowed to brake this much harder. */
#define BRAKING_HEADROOM 1.5f

Beam sonar_beam(const OnboardParams *params, uint32_t sonar, const RobotState *robot);

/* The nearest thing in the beam's cone. A wall that is met at a slant reflects the sound away. */
Reflection sonar_reflect(Beam beam, float cone, const Wall *walls, size_t count);

/* How far inside a camera's picture a thing at this range and bearing from its axis is: 1 in the
 * middle, 0 at the edge, and negative outside. */
float lens_cover(const OnboardParams *params, Lens lens, float range, float bearing);

Vec2 post_position(const Field *field, Thing post);

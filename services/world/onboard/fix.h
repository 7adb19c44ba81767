/* Where the field or the map lies in the frame that the wheels have counted, which drifts.
 *
 * The belief is about one anchor point and a turn round it. The anchor moves to whatever is being
 * measured, so that a far goal whose angle is barely known is still placed where it is seen. */
#pragma once

#include "schemas/frames.h"
#include "services/world/onboard/belief.h"

/* Zero is not located, and takes the wheels' word. */
typedef struct {
    bool located;
    /* On the field or the map. */
    Vec2 anchor;
    /* The anchor in the wheels' frame; the turn from the map's to that; the direction on the map
     * that most walls run in or square to; and the wheels' false turn for each radian and for each
     * metre, and false distance for each metre. */
    Belief belief;
    uint32_t misfits;
} Fix;

/* The wheels' frame is the map's at the moment. */
Fix fix_at(Vec2 robot);

/* From the wheels' frame to the field or the map. */
Vec2 fix_point(const Fix *fix, Vec2 point);
RobotState fix_robot(const Fix *fix, RobotState robot);

float fix_heading_doubt(const Fix *fix);

/* The robot, now here in the wheels' frame, has driven forward and turned this much. */
void fix_drift(Fix *fix, const RobotState *robot, float distance, float turn);

void fix_see_post(Fix *fix, const Field *field, Thing post, const Spot *spot);

/* On the map: a sonar, looking along `way`, found a wall `surprise` farther than it should be. */
void fix_hear_wall(Fix *fix, Vec2 sonar, Vec2 way, float surprise, float doubt);

/* A straight wall runs this way in the wheels' frame. */
void fix_follow_wall(Fix *fix, float direction, float doubt);

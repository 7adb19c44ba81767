/* Every robot of both colours, in the cameras' frame. */
#pragma once

#include "services/world/track.h"

typedef struct {
    Track track;
    /* The heading, as motion along x. */
    Kalman turn;
    /* As much of its commanded spin as `turn` has been given, and when. */
    float told_spin;
    Nanos told_ns;
    bool has_heading;
    /* The recent mean of its surprises, in deviations. */
    Vec2 bias;
} RobotTrack;

typedef struct {
    RobotTrack robots[2][MAX_ROBOTS];
    /* Each camera's, learned from the robots; 0 before its first frame. */
    float noise[MAX_CAMERAS];
} RobotTracker;

Exposure exposure_of(const RobotTracker *tracker, const DetectionsFrame *frame,
                     const WorldParams *params);

void robot_tracker_observe(RobotTracker *tracker, const DetectionsFrame *frame,
                           const WorldParams *params);

/* A quick turn is over before the cameras alone could follow it. */
void robot_expect_spin(RobotTrack *robot, float spin, Nanos time);

/* Whether the robot is confirmed, and has been seen lately. */
bool robot_is_tracked(const RobotTrack *robot, Nanos now);

/* The robot at its last sighting, or carried on from there to a later time. */
RobotState robot_estimate(const RobotTrack *robot, Nanos time);

/* As much of its acceleration as may last. */
Vec2 robot_acceleration(const RobotTrack *robot);

typedef struct {
    Touch who;
    /* To its centre; infinite if there are no robots. */
    float distance;
    RobotState state;
} Neighbour;

/* The robot nearest to a stretch of the ball's way. */
Neighbour robot_nearest(const RobotTracker *tracker, Vec2 from, Vec2 to, Exposure exposure);

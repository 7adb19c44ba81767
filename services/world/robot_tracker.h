/* Every robot of both colours, in the cameras' frame. */
#pragma once

#include "services/world/track.h"

typedef struct {
    Track track;
    /* The heading, as motion along x. */
    Kalman turn;
    bool has_heading;
} RobotTrack;

typedef struct {
    RobotTrack robots[2][MAX_ROBOTS];
} RobotTracker;

void robot_tracker_observe(RobotTracker *tracker, const DetectionsFrame *frame,
                           const WorldParams *params);

/* Whether the robot is confirmed, and has been seen lately. */
bool robot_is_tracked(const RobotTrack *robot, Nanos now);

/* The robot at its last sighting, or carried on from there to a later time. */
RobotState robot_estimate(const RobotTrack *robot, Nanos time);

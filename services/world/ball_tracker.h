/* Follows everything that looks like a ball, and decides which is the match ball. */
#pragma once

#include "services/world/ball_track.h"

constexpr int MAX_BALL_TRACKS = 8;

typedef struct {
    BallTrack tracks[MAX_BALL_TRACKS];
    uint32_t match_ball;
} BallTracker;

/* Returns the frame's sighting of the match ball, or NULL. */
const BallSighting *ball_tracker_observe(BallTracker *tracker, const DetectionsFrame *frame,
                                         Exposure exposure, const Surroundings *around);

/* NULL when there has been no sign of a ball for seconds. */
const BallTrack *ball_tracker_match_ball(const BallTracker *tracker, Nanos now);

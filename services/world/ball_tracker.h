/* Follows everything that looks like a ball, and decides which is the match ball. */
#pragma once

#include "services/world/track.h"

enum {
    MAX_BALL_TRACKS = 8
};

typedef struct {
    Track track;
    float roll_speed;
    /* Sightings still to come before the speed of the last kick is known. */
    uint32_t settling;
} BallTrack;

typedef struct {
    BallTrack tracks[MAX_BALL_TRACKS];
    uint32_t match_ball;
} BallTracker;

/* Returns whether the frame showed the match ball. */
bool ball_tracker_observe(BallTracker *tracker, const DetectionsFrame *frame,
                          const GeometryFrame *geometry, const WorldParams *params);

/* NULL when no ball has been seen for seconds. */
const BallTrack *ball_tracker_match_ball(const BallTracker *tracker, Nanos now);

/* The ball at its last sighting, or carried on from there to a later time. */
BallState ball_estimate(const BallTrack *ball, const BallModel *model, Nanos time);

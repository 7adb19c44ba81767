/* Where the ball goes while the cameras cannot say: ahead of them, or hidden from them. */
#pragma once

#include "services/world/ball_track.h"

/* Moves the ball on, rebounding from walls and robots, which are given as they will be at the end.
 * The first `catchers` of them hold what meets their mouths. Returns whether any was in its way. */
bool ball_among(BallState *ball, const BallModel *model, const Field *field,
                const RobotState *robots, size_t count, size_t catchers, float span_s);

/* Carries on a ball unseen for some frames: with a dribbler, or in a robot's shadow. */
void ball_follow_unseen(BallTrack *ball, Exposure exposure, const Surroundings *around);

/* How a free ball moves: a kicked one slides and then rolls; a chipped one hops and then rolls. */
#pragma once

#include "schemas/frames.h"

#define BALL_RADIUS 0.0215f
#define GRAVITY 9.81f

/* For a carpet that the cameras' geometry does not describe. */
BallModel ball_model_defaults(void);

/* The ball as it leaves a kicker. */
BallState ball_kicked(Vec2 position, Vec2 velocity, float climb, const BallModel *model);

/* The ball this much later, if nothing touches it. */
BallState ball_after(BallState ball, const BallModel *model, float time_s);

static inline bool ball_is_flying(const BallState *ball)
{
    return ball->height > 0 || ball->climb > 0;
}

/* Seconds until it next touches the floor. */
float ball_landing_s(const BallState *ball);

/* A camera takes a flying ball for one on the floor, farther along the same ray. */
Vec2 ball_as_seen(const BallState *ball, const CameraPlace *camera);

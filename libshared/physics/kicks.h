/* How to kick so that the ball does what is wanted. */
#pragma once

#include "libshared/physics/contact.h"

/* Seconds until the ball has gone this far along its way; infinite if it stops short. */
float ball_time_to(const BallState *ball, const BallModel *model, float distance);

/* The flat kick that still has this speed after this distance. */
float kick_speed_for(const BallModel *model, float distance, float arrival_speed);

/* The chip that first lands this far away. */
float chip_speed_for(float distance);

/* The velocities of a ball and a kicker as they meet. */
typedef struct {
    Vec2 ball, mouth;
} Impact;

/* How the ball leaves a kicker that faces `ahead`, along the floor. */
Vec2 kick_outcome(Impact impact, Vec2 ahead, Kicker kicker);

/* Which way to face for that to be along `way`. */
Vec2 kick_facing(Impact impact, Vec2 way, Kicker kicker);

/* A Kalman filter over position, velocity and acceleration in the plane. Both axes have the same
 * noise and the same sightings, so they share one covariance. */
#pragma once

#include "libshared/base/time.h"
#include "libshared/math/vec2.h"

/* How an object's motion wanders. */
typedef struct {
    /* Acceleration is random, with this deviation, and fades with this time constant. */
    float agility;
    float memory_s;
    /* Velocity also takes a random walk of this deviation in a second. */
    float drift;
} Wander;

typedef struct {
    Nanos time_ns;
    Vec2 position, velocity, acceleration;
    float covariance[3][3];
} Kalman;

enum {
    POSITION,
    VELOCITY,
    ACCELERATION
};

Kalman kalman_start(Nanos time, Vec2 position, float noise, float speed_doubt, Wander wander);

/* Moves the filter on. A time in its past leaves it alone. */
void kalman_advance(Kalman *filter, Nanos time, Wander wander);

/* Where it puts the object at a time near its own, earlier or later. */
Vec2 kalman_position_at(const Kalman *filter, Nanos time);

/* Takes in how far a sighting lay from kalman_position_at. It may be older than the filter. */
void kalman_correct(Kalman *filter, Nanos time, Vec2 surprise, float noise);

/* Whether the ball is flying, and where to.
 *
 * A camera shows only the ray that the ball is on, but gravity is known, so the parabola through
 * the rays is a linear fit. From each blow, that is weighed against a ball that runs along the
 * floor. Both fits allow for a second camera being a few centimetres off, which would otherwise
 * look like a chip. */
#pragma once

#include "libshared/math/least_squares.h"
#include "libshared/physics/ball.h"
#include "services/world/track.h"

/* Zero is closed. */
typedef struct {
    bool open, chipped;
    /* The fits' time and place count from here. */
    Nanos start_ns;
    Vec2 origin;
    LeastSquares arc, line;
    float arc_misses, line_misses;
    /* The first two cameras to see it. */
    uint32_t cameras[2];
    uint32_t sightings, strays;
    /* On the arc, at start_ns. */
    BallState launch;
    float unseen_s, slide_s;
} Flight;

/* Opens at the first sighting after a blow, which came up to `unseen_s` before. */
void flight_open(Flight *flight, Exposure exposure, Vec2 position, float unseen_s);

/* Takes in a sighting. False if something else has hit the ball: the flight is then unchanged.
 * It closes itself once the ball is plainly on the floor. */
bool flight_add(Flight *flight, Exposure exposure, Vec2 position, const CameraPlace *camera,
                const BallModel *model);

/* A chipped ball at any later time. */
BallState flight_at(const Flight *flight, const BallModel *model, Nanos time);

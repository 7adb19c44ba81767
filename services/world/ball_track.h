/* One ball: a filter while it runs along the floor, and a flight while it is in the air. */
#pragma once

#include "services/world/flight.h"
#include "services/world/robot_tracker.h"

#define FASTEST_KICK 8.0f

/* What the ball moves among, in the cameras' frame. */
typedef struct {
    const RobotTracker *robots;
    const Field *field;
    const BallModel *model;
    const CameraPlace *cameras;
    /* Our colour, and by id the kick that each of ours is ready to make. */
    Team team;
    const Kicker *armed;
    /* The robot of ours whose ball sensor fires, or NULL. */
    const RobotTrack *sensing;
    /* The rules let nobody dribble now. */
    bool dead_ball;
} Surroundings;

/* A sudden change of the ball's velocity. */
typedef struct {
    /* A guess, between the last sighting before it and the first after. */
    Nanos time_ns;
    Neighbour by;
    uint32_t sightings;
    /* The track without it, in case its one sighting was a phantom. */
    Kalman before;
    float roll_speed_before;
} Blow;

typedef struct {
    Track track;
    /* The capture time of its last sighting, and when there was last reason to believe in it. */
    Nanos captured_ns, believed_ns;
    float roll_speed;
    Blow blow;
    /* The last robot that was near enough to strike it. */
    Neighbour beside;
    Flight flight;
    Touch touch, kick;
    /* Unseen, it is taken to be on the dribbler of `touch`. */
    bool held;
    /* Where a robot last hid it; valid while believed_ns is later than its last sighting. */
    Vec2 shadow;
} BallTrack;

void ball_track_start(BallTrack *ball, Exposure exposure, Vec2 position);

void ball_track_correct(BallTrack *ball, Exposure exposure, Vec2 position,
                        const Surroundings *around);

/* Makes the filter take up this state, with this doubt about its speed. */
void ball_track_place(BallTrack *ball, Exposure exposure, BallState state, float speed_doubt);

/* The ball as last known, or carried on from there to a later time with nothing in its way. */
BallState ball_estimate(const BallTrack *ball, const BallModel *model, Nanos time);

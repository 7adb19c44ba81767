/* What our robots' light barriers say of the ball, and how far to believe them. */
#pragma once

#include "schemas/frames.h"

/* Zero has heard nothing. */
typedef struct {
    Feedback feedback;
    /* When the cameras last saw the ball far from the robot. */
    Nanos ball_elsewhere_ns;
} BallSensor;

bool sensor_is_heard(const BallSensor *sensor, Nanos now);

bool sensor_has_ball(const BallSensor *sensor, Nanos now);

/* Takes in a sighting of the ball, which may show the sensor to be wrong. */
void sensor_compare(BallSensor *sensor, Vec2 robot, Vec2 ball, Nanos captured);

/* Whether the robot has the ball, though the cameras' prediction of it may differ. */
bool sensor_overrules(const BallSensor *sensor, const Robot *robot, const BallState *ball,
                      Nanos now);

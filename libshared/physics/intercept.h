/* When robots can get places, shared by strategies and skills so that they agree. */
#pragma once

#include "libshared/physics/robot.h"

/* Seconds until the robot can be at rest on a point, on an empty field. */
float time_to_reach(const RobotState *robot, Vec2 point, Limits limits);

/* Where and when a robot can first meet the ball. */
typedef struct {
    Vec2 point;
    float time_s;
} Intercept;

/* A ball that cannot be caught is met where it stops, or where it leaves the field. */
Intercept intercept_earliest(const WorldFrame *world, const RobotState *robot, Limits limits);

/* The same, for a robot that is to be there this long before the ball. */
Intercept intercept_with_spare(const WorldFrame *world, const RobotState *robot, Limits limits,
                               float spare_s);

/* Where the robot can first cross a quick ball's path just as it comes, without stopping there. The
 * time is infinite if it cannot by `latest_s`. */
Intercept intercept_on_the_run(const WorldFrame *world, const RobotState *robot, Limits limits,
                               float latest_s);

/* How far to lead an opponent to stay level with it, since a plan stops on its target. */
Vec2 chasing_lead(const RobotState *opponent, Limits limits);

/* A slower ball may be one that is being run with. */
#define CARRIED_SPEED 2.5f

/* Where the next shot can come from: the ball, or the opponent that it is on its way to. */
Intercept ball_threat(const WorldFrame *world);

/* Whether an opponent is keeping up with the ball, so that where it is heading says nothing of the
 * shot to come. */
bool ball_is_driven(const WorldFrame *world);

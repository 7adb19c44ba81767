/* What happens when the ball meets a robot, a goal or a wall. */
#pragma once

#include "libshared/math/box.h"
#include "libshared/physics/robot.h"

/* Shares of the closing speed that come back. */
#define BODY_BOUNCE 0.5f
#define MOUTH_BOUNCE 0.3f
#define DRIBBLER_BOUNCE 0.2f
/* Share of the ball's speed along the mouth that survives a kick. */
#define KICK_SIDE_KEEP 0.5f
/* Share of the ball's closing speed that a kick has on top of its own: usually, and at the most. */
#define KICK_REBOUND 0.2f
#define HARDEST_REBOUND 0.3f
/* The widest angle from straight ahead at which a firm dribbler catches a pass. */
#define WIDEST_CATCH 0.9f
#define GOAL_HEIGHT 0.16f

constexpr int GOAL_WALLS = 3;

/* A goal's two sides, which run on to the outer wall, and its back. */
void goal_walls(const Field *field, float end, Box walls[GOAL_WALLS]);

/* How a ball lies against a robot. */
typedef struct {
    /* Out of the robot, at its point nearest the ball. */
    Vec2 normal;
    /* Negative where they overlap. */
    float gap;
    bool at_front;
} Contact;

Contact robot_contact(const RobotState *robot, Vec2 ball);

/* Changes the ball's velocity, if it is closing on a surface. */
void ball_rebound(BallState *ball, const BallModel *model, Vec2 normal, Vec2 surface_velocity,
                  float bounce);

/* Turns back a ball that has just gone into a wall or a goal's side. */
void ball_meet_walls(BallState *ball, const BallModel *model, const Field *field);

/* Whether the robot's top is between the ball and the camera, give or take `slack`. */
bool robot_hides(const RobotState *robot, const BallState *ball, const CameraPlace *camera,
                 float slack);

/* The physical field: robots, ball, walls and goals, in the cameras' frame. */
#pragma once

#include "libshared/physics/contact.h"
#include "schemas/frames.h"

#define PITCH_STEP (5 * MILLISECOND / 2)

typedef struct {
    bool present;
    RobotState state;
    Command command;
    Nanos commanded_ns, kicked_ns;
    uint32_t kicks;
} Body;

typedef struct {
    Nanos now;
    Field field;
    BallModel ball_model;
    BallState ball;
    Body robots[2][MAX_ROBOTS];
    Team last_touch;
} Pitch;

/* Both teams lined up in their halves, blue at -x, and the ball on the centre spot. */
void pitch_start(Pitch *pitch, Division division, Nanos now);

/* Moves everything on by PITCH_STEP. */
void pitch_step(Pitch *pitch, const SimulatorParams *params);

/* Whether the robot's light barrier is broken. */
bool pitch_senses_ball(const Pitch *pitch, const Body *robot);

void pitch_truth(const Pitch *pitch, TruthFrame *truth);

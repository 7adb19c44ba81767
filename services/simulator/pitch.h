/* The physical field: robots, ball, walls and goals, in the cameras' frame. */
#pragma once

#include "libshared/physics/contact.h"
#include "services/simulator/motors.h"

#define PITCH_STEP (5 * MILLISECOND / 2)
/* A light barrier sees a ball that is this far off the mouth. */
#define SENSOR_SLACK 0.004f

typedef struct {
    bool present;
    RobotState state;
    Motors motors;
    Command command;
    Nanos commanded_ns, kicked_ns;
    uint32_t kicks;
} Body;

/* Two robots of different colours in contact, as they were just before it. */
typedef struct {
    uint32_t ids[2];
    float speeds[2];
    /* From blue to yellow, and how fast they closed along it. */
    Vec2 normal;
    float closing;
} Bump;

constexpr int MAX_BUMPS = 8;

typedef struct {
    Nanos now;
    Field field;
    BallModel ball_model;
    BallState ball;
    Body robots[2][MAX_ROBOTS];
    /* By Drive, and which each robot has. */
    Wheels wheels[2];
    Drive drives[2][MAX_ROBOTS];
    Division division;
    /* Of every robot. */
    float radius;
    /* Contacts in the last step: by colour, a bit for each robot at the ball. */
    uint32_t touching[2];
    Bump bumps[MAX_BUMPS];
    uint32_t bump_count;
    Touch last_touch, last_kick;
} Pitch;

/* Both teams lined up in their halves, blue at -x, and the ball on the centre spot. */
void pitch_start(Pitch *pitch, Division division, Nanos now);

/* Gives a colour's robots the drives that its team says they have. */
void pitch_fit(Pitch *pitch, Team team, const Params *params);

/* Moves everything on by PITCH_STEP. */
void pitch_step(Pitch *pitch, const SimulatorParams *params);

/* Whether the robot's light barrier is broken. */
bool pitch_senses_ball(const Pitch *pitch, const Body *robot);

void pitch_truth(const Pitch *pitch, TruthFrame *truth);

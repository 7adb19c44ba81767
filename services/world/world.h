/* Merges the cameras, filters, predicts, and keeps the match's memory. It takes in every packet,
 * works in the cameras' frame, and turns to ours only on the way out.
 *
 *   kalman, track           one object, through several cameras
 *   robot_tracker           every robot
 *   ball_tracker            which of the ball_tracks is the match ball
 *   flight, ball_guess      a ball in the air; one that is hidden, or ahead of the cameras
 *   ball_sensors, carpet    the robots' word on the ball; how it slows
 *   in_flight, delay, lag   commands not yet seen to work; measuring how long they take; using that
 *   game                    the referee's commands, and the last touch
 *   onboard/                instead of all this, for a robot with its own eyes */
#pragma once

#include "services/world/ball_sensors.h"
#include "services/world/ball_tracker.h"
#include "services/world/carpet.h"
#include "services/world/lag.h"
#include "services/world/robot_tracker.h"

typedef struct {
    RobotTracker robots;
    BallTracker balls;
    Carpet carpet;
    InFlight in_flight;
    Lag lag;
    BallSensor sensors[MAX_ROBOTS];
    /* Our colour, and the kick that each of ours was last armed for, and when. */
    Team team;
    Kicker armed[MAX_ROBOTS];
    Nanos armed_ns[MAX_ROBOTS];
    Game game;
    /* How far from the centre things have been seen: all that is known without geometry. */
    Vec2 extent;
    /* The newest detections and commands taken in. */
    Stamp newest;
    uint64_t commands_seq;
    uint32_t new_detections, new_commands;
    /* What has come since the last step, and when steps may come. */
    bool has_ball_news, has_stepped;
    Nanos stepped_ns, paid_until_ns;
} World;

typedef struct {
    const GeometryFrame *geometry;
    const RefereeFrame *referee;
    const ParamsFrame *settings;
    DebugFrame *debug;
} WorldInput;

/* A fresh start, with the match's memory from the last frame of the life before (or zeros). */
void world_begin(World *world, const WorldFrame *last);

/* Geometry and parameters must stay the same until the next step, or it would not replay. */
void world_observe(World *world, const DetectionsFrame *detections, const WorldInput *in);

void world_note_commands(World *world, const CommandsFrame *commands);

/* When to step next: at once after a packet, unless steps have been coming too fast. Then the
 * camera that sees the ball goes first, and the others' packets ride along. */
Nanos world_due(const World *world, const WorldParams *params);

/* The world as it will be when a command sent now takes effect. */
void world_step(World *world, const WorldInput *in, Nanos now, WorldFrame *out);

/* The robots and ball at any instant, in any view, without stepping. */
void world_predict(const World *world, const WorldInput *in, Nanos now, View view, Nanos instant,
                   WorldFrame *out);

/* One team's steps, called in turn in this process. */
#pragma once

#include "services/planner/planner.h"
#include "services/radio/radio.h"
#include "services/referee/referee.h"
#include "services/simulator/simulator.h"
#include "services/strategy/built_in.h"
#include "services/vision/vision.h"
#include "services/world/world.h"

typedef struct {
    ParamsFrame settings;
    const Strategy *strategy;
    Vision vision;
    Referee referee;
    World world;
    WorldFrame frame;
    IntentFrame intents;
    Planner planner;
    StopFrame stop;
    CommandsFrame commands;
    Packet packet;
} LockstepTeam;

void team_start(LockstepTeam *team, const Params *params, const Strategy *strategy);

/* Takes one of the simulator's packets, and sends it the commands that follow from it. */
void team_take(LockstepTeam *team, Simulator *simulator, const Packet *packet, RecordType type);

/* One team's steps, called in turn in this process. */
#pragma once

#include "libshared/strategy/lockstep.h"
#include "services/cli/tracking.h"
#include "services/planner/planner.h"
#include "services/radio/radio.h"
#include "services/simulator/simulator.h"

typedef struct {
    Tracking tracking;
    /* A built-in strategy, or with none the guest's. */
    const Strategy *strategy;
    Guest guest;
    const char *seat;
    Mind mind;
    IntentFrame intents;
    Planner planner;
    Radio radio;
    Dialogue dialogue;
    StopFrame stop;
    Packet packet;
    /* Or NULL. */
    DebugFrame *strategy_debug, *planner_debug;
    /* Why the guest has stopped answering, if it has. */
    Error trouble;
} LockstepTeam;

void team_start(LockstepTeam *team, const ParamsFrame *settings, const Strategy *strategy);

/* Takes a packet. If that renews the world, it renews team->radio.commands too. */
Renewed team_think(LockstepTeam *team, const Packet *packet, RecordType type);

/* Gives the simulator those commands, and takes its replies. */
void team_send(LockstepTeam *team, Simulator *simulator);

/* Both in turn. */
Renewed team_take(LockstepTeam *team, Simulator *simulator, const Packet *packet, RecordType type);

/* The simulator and both teams in one process, as fast as they will go. */
#pragma once

#include "services/cli/lockstep/tape.h"
#include "services/cli/lockstep/team.h"
#include "services/strategy/built_in.h"

#define BOUT_START (100 * SECOND)

typedef struct {
    /* One with neither a built-in strategy nor a program does not play. */
    StrategySource source;
    const char *name;
    ParamsFrame settings;
} Contender;

typedef struct {
    Simulator simulator;
    SimulatorParams params;
    /* By their colours at the start. */
    LockstepTeam teams[2];
    bool plays[2];
    Packet packet;
    Nanos now;
    /* Blue's view is recorded here, if it is not NULL. */
    Tape *tape;
    /* World's, the strategy's and the planner's. */
    DebugFrame drawings[3];
    uint64_t truths;
} Bout;

/* The simulator takes blue's parameters, with this seed. */
bool bout_start(Bout *bout, const Contender contenders[2], uint32_t seed, Tape *tape, Error *error);

void bout_play(Bout *bout, Nanos span);

/* Adds to the tape what blue has made of bout->packet. */
void bout_record(Bout *bout, Renewed renewed);

/* Fails if a team's own strategy has died on the way. */
bool bout_end(Bout *bout, Error *error);

/* The statistics of the team that started in this colour. */
const Tally *bout_tally(const Bout *bout, Team team);

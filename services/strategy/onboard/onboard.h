/* The strategies for one robot with its own eyes. With overhead cameras they stand still. */
#pragma once

#include "libshared/strategy/strategy.h"

/* Gao, Hong and Ruan's attack with two coordinated cameras. */
void two_camera_decide(const StrategyInput *in, Intent *intents);

/* MARSS's teleo-reactive behaviours. */
void reactive_decide(const StrategyInput *in, Intent *intents);

/* Visits a map's goals in turn, and then again. */
void tour_decide(const StrategyInput *in, Intent *intents);

/* The robot, or NULL if it is not heard. */
static inline const Robot *onboard_robot(const WorldFrame *world)
{
    const Robot *robot = &world->ours[world->senses.robot % MAX_ROBOTS];
    return world->senses.present && robot->present ? robot : NULL;
}

/* In play, or at a restart of our own. */
static inline bool onboard_may_play(const Game *game)
{
    return game->phase == PHASE_PLAY ||
           (game->ours && (game->phase == PHASE_KICKOFF || game->phase >= PHASE_PENALTY));
}

/* The `default` strategy. docs/team.md explains how it plays. A thought, in team.c, goes:
 *
 *   situation                    who can get to the ball, and where the danger is
 *   on_ball, restarts, penalty   by the phase: jobs for the robots at the ball
 *   attack                       what to do with it, out of passes and carries, scored by rating
 *   huddle                       the formation, and so how many jobs defence adds
 *   roles                        who does which of those
 *   support                      places for the rest
 *
 * squad.h is what lasts from one thought to the next, and plays draws from the playbook. */
#pragma once

#include "libshared/strategy/strategy.h"

void team_decide(const StrategyInput *in, Intent *intents);

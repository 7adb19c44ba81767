/* The `default` strategy. docs/team.md explains how it plays. */
#pragma once

#include "libshared/strategy/strategy.h"

void team_decide(const StrategyInput *in, Intent *intents);

/* A keeper, a defender, and an attacker who goes to the ball and shoots. The rest spread out. */
#pragma once

#include "libshared/strategy/strategy.h"

void simple_decide(const StrategyInput *in, Intent *intents);

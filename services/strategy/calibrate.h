/* The drive of `dugout calibrate`: each robot in turn kicks the ball down the field. */
#pragma once

#include "libshared/strategy/strategy.h"

void calibrate_decide(const StrategyInput *in, Intent *intents);

/* Everything that a team's own strategy needs. docs/strategies.md is the tutorial. */
#pragma once

#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/intercept.h"
#include "libshared/physics/kicks.h"
#include "libshared/physics/trajectory.h"
#include "libshared/strategy/strategy.h"

/* The whole of main. `decide` is called for each world frame, and fills the intents, by robot id,
 * of the robots that should move. */
int strategy_main(int argc, char **argv, void (*decide)(const StrategyInput *in, Intent *intents));

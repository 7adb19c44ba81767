/* Sparring partners. `simple` shoots and keeps goal, and never passes; the others build on it. */
#pragma once

#include "libshared/strategy/strategy.h"

void simple_decide(const StrategyInput *in, Intent *intents);
/* Two robots at the ball, and a tight marker on everyone else. */
void press_decide(const StrategyInput *in, Intent *intents);
/* Nearly everyone in a wall on the defense area. */
void packed_decide(const StrategyInput *in, Intent *intents);

/* Gives intents to the keeper and to the robot that is quickest to the ball. */
void simple_lead(const StrategyInput *in, Intent *intents);

/* Gives one to the nearest robot that has none, and returns it; or NULL if all have one. */
Intent *simple_send(const StrategyInput *in, Intent *intents, Role role, Skill skill, Vec2 point);

/* Spreads the rest over the field. */
void simple_spread(const StrategyInput *in, Intent *intents);

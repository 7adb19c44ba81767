#pragma once

#include "services/simulator/pitch.h"

/* Everything that can touch the ball in one step: kickers, dribblers, bodies, goals and walls. */
void ball_contact_step(Pitch *pitch, float grip);

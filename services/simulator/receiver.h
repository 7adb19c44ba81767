/* The robots' end of the radio link, speaking RobotControl. */
#pragma once

#include "libshared/league/wire.h"
#include "libshared/math/random.h"
#include "services/simulator/pitch.h"

/* Reads a RobotControl packet into commands, by robot. Only local velocities are valid. */
Verdict receiver_decode(Arena *arena, const Packet *packet, Command *commands);

/* Strikes out the commands that will be lost, and writes the replies to the rest. */
void receiver_answer(const Pitch *pitch, Team team, Command *commands,
                     const SimulatorParams *params, Random *random, Packet *reply);

void receiver_deliver(Pitch *pitch, Team team, const Command *commands);

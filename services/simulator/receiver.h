/* The robots' end of the radio link, speaking RobotControl. */
#pragma once

#include "libshared/league/wire.h"
#include "libshared/math/random.h"
#include "services/simulator/pitch.h"

/* Reads a RobotControl packet into commands, by robot. Velocities that are not local are invalid.
 */
Verdict receiver_decode(Arena *arena, const Packet *packet, Command *commands);

/* Hands the commands to a team's robots, less those that are lost, and packs their replies. */
void receiver_deliver(Pitch *pitch, Team team, const Command *commands,
                      const SimulatorParams *params, Random *random, Packet *reply);

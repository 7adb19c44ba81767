/* The league's RobotControl protocol, with velocities in each robot's own frame. */
#pragma once

#include "libshared/league/wire.h"

/* A packet of size 0 means that there is nobody to address. */
void robot_control_encode(const CommandsFrame *commands, const RadioParams *params, Packet *packet);

/* Stores what the robots replied in the commands' feedback. */
Verdict robot_control_decode(Arena *arena, const Packet *packet, CommandsFrame *commands);

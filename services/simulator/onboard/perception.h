/* What the rover's cameras, sonars and wheels report. */
#pragma once

#include "libshared/net/packet.h"
#include "services/simulator/onboard/rover.h"

/* Writes the packet that is due at rover->report_ns. */
void rover_report(Rover *rover, Pitch *pitch, const SimulatorParams *params, Random *random,
                  Packet *packet);

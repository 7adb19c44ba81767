/* Between an observation and its packet, schemas/proto/onboard.proto. */
#pragma once

#include "libshared/league/wire.h"

/* The packet says that the readings are `age_s` old. */
void observation_write(const ObservationFrame *frame, float age_s, Packet *packet);

/* The stamp gets the times of capture and arrival. */
Verdict observation_read(Arena *arena, const Packet *packet, ObservationFrame *out);

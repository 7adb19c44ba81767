/* Vision's other source: one robot's own sensors. */
#pragma once

#include "services/vision/vision.h"

/* `out` is of use only if the packet is accepted. */
Verdict vision_onboard_step(Vision *vision, const OnboardParams *params, const Packet *packet,
                            Nanos now, ObservationFrame *out);

/* Gives each reading of an observation to the filter or the grid that it bears on. */
#pragma once

#include "services/world/onboard/navigator.h"

/* The wheels' count is carried no farther than this from its own time. */
#define LONGEST_LEAD_S 0.3f

void intake_observation(Navigator *navigator, const ObservationFrame *observation,
                        const NavigatorInput *in);

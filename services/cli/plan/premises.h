/* A Mapper3 map as the frames that a robot with its own eyes works from. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

/* Reads onboard.map into frames that are zero. A map with no goals gets some, and with `anywhere`
 * the home is moved too: all to places that can be reached, drawn from simulator.seed. */
bool premises_read(const Params *params, bool anywhere, Itinerary *itinerary, MapFrame *map,
                   Error *error);

#pragma once

#include "libshared/recording/recording.h"
#include "services/cli/replay/stages.h"

/* Runs world, each strategy and the planner over a recording, each on its own recorded inputs, and
 * prints for each the first frame that differs. Returns whether every frame was the same. */
bool rerun_recording(Recording *recording, const Changes *changes, bool json);

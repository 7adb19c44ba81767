/* The grid benchmarks of Sturtevant's Moving AI lab. A cell is taken to be a metre. */
#pragma once

#include "libshared/config/text_file.h"
#include "services/cli/plan/atlas.h"

/* Each reads the lines after the first. */
bool moving_ai_read_map(Atlas *atlas, Lines *lines, Error *error);

/* It also reads the map that the file names, from beside it. */
bool moving_ai_read_scenario(Atlas *atlas, Lines *lines, Error *error);

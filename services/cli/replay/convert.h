#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

/* Tracks an official game log into a recording that lasts as long as this process, and returns that
 * one's path; NULL on failure. */
const char *convert_game_log(const char *path, const Params *params, Error *error);

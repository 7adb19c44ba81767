#pragma once

#include "libshared/base/error.h"

/* Puts a strategy in charge of a running stack, as `dugout swap` does. */
bool swap_to(const char *instance, const char *name, Error *error);

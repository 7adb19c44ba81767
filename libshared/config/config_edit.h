#pragma once

#include "libshared/base/error.h"

#include <cjson/cJSON.h>

/* Sets each "group.name" of `changes` in a config file, which is made if there is none. Its other
 * keys, its owner, its mode and any link to it stay. It changes all at once, or not at all. */
bool config_edit(const char *path, const cJSON *changes, Error *error);

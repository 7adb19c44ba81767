#pragma once

#include "libshared/base/error.h"

#include <cjson/cJSON.h>

/* Reads a file of at most `limit` bytes that holds one JSON value. On failure it returns NULL,
 * and the error names the file, the line and the cause. The caller owns the result. */
cJSON *json_file_read(const char *path, size_t limit, Error *error);

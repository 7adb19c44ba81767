#pragma once

#include "libshared/base/error.h"

#include <cjson/cJSON.h>

/* Reads a file of at most `limit` bytes that holds one JSON value. On failure it returns NULL,
 * and the error names the file, the line and the cause. The caller owns the result. */
cJSON *json_file_read(const char *path, size_t limit, Error *error);

/* Fails if the object has a "version" other than this one. */
bool json_check_version(const cJSON *root, int version, Error *error);

/* Replaces a file all at once, if `accept` takes the new one. Its owner, its mode and any link to
 * it stay. */
bool json_file_write(const char *path, const cJSON *json,
                     bool (*accept)(const char *path, Error *error), Error *error);

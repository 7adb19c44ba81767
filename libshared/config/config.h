/* The config file: JSON with a "version", and an object for each group of parameters. */
#pragma once

#include "libshared/config/params.h"

#include <cjson/cJSON.h>

#define SYSTEM_CONFIG "/etc/dugout/dugout.json"

enum {
    CONFIG_VERSION = 1
};

/* The defaults, changed by the file. With a NULL path it reads SYSTEM_CONFIG, if there is one. */
bool config_load(const char *path, Params *params, Error *error);

/* A config that gives exactly these parameters. The caller owns the result. */
cJSON *config_json(const Params *params);

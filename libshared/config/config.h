/* The config file: JSON with a "version", and an object for each group of parameters. */
#pragma once

#include "libshared/config/params.h"

#include <cjson/cJSON.h>

#define SYSTEM_CONFIG "/etc/dugout/dugout.json"

constexpr int CONFIG_VERSION = 1;
constexpr int MAX_CONFIG_BYTES = 1 << 20;

/* $DUGOUT_CONFIG, or SYSTEM_CONFIG. */
const char *config_default_path(void);

/* The defaults, changed by the file. With a NULL path it reads the default one, if it is there. */
bool config_load(const char *path, Params *params, Error *error);

/* A config that gives these parameters, to seven digits. The caller owns the result. */
cJSON *config_json(const Params *params);

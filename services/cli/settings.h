/* The parameters, with the files that they name: no service reads a file itself. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

/* Fails if the onboard parameters disagree with each other. Otherwise reads onboard.map, if the
 * source is onboard and there is one. With `anywhere` the home is drawn from simulator.seed. */
bool settings_load_map(ParamsFrame *settings, MapFrame *map, bool anywhere, Error *error);

/* Reads the playbook and the map, and refuses a drive that the radio backend does not have. */
bool settings_load(ParamsFrame *settings, MapFrame *map, Error *error);

/* Loads the files, and puts everything in force. */
bool settings_post(const char *instance, const Params *params, Error *error);

/* Sets one parameter, with the checks that a config gets, and reads again the file that it bears
 * on. A new map is posted here. The caller posts the settings, unless this fails. */
bool settings_change(const char *instance, ParamsFrame *settings, const char *key, const char *text,
                     Error *error);

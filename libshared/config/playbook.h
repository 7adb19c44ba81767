/* The playbook's file. docs/team.md describes it. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

#include <cjson/cJSON.h>

#define LEAST_WEIGHT 0.05f
#define GREATEST_WEIGHT 20.0f

constexpr int PLAYBOOK_VERSION = 1;

/* An empty path gives the built-in playbook. */
bool playbook_load(const char *path, Playbook *playbook, Error *error);

/* Reads the playbook that the settings' parameters name into them. */
static inline bool settings_load_playbook(ParamsFrame *settings, Error *error)
{
    return playbook_load(settings->params.strategy.playbook, &settings->playbook, error);
}

/* Tells one play from another, and from itself with another starting weight. */
uint32_t play_key(const Play *play);

/* The playbook as a file, with the weights that have been learned. The caller owns the result. */
cJSON *playbook_json(const Playbook *playbook, const Lessons *lessons);

/* The first play of one playbook that the other lacks or plays differently, weights aside; or NULL.
 */
const Play *playbook_find_missing(const Playbook *from, const Playbook *in);

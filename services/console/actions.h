/* What the page may do to a running stack. */
#pragma once

#include "libshared/base/error.h"

/* Does an action with up to two arguments, either of which may be NULL. Whether or not it worked,
 * `said` is for the person who asked. */
bool action_run(const char *instance, const char *action, const char *first, const char *second,
                Error *said);

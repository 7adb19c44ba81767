#pragma once

#include "libshared/recording/recording.h"
#include "services/console/scene.h"

/* Reads the rings only when a page asks. */
Source source_live(const char *instance);

Source source_recorded(Recording *recording, const char *title);

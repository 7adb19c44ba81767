#pragma once

#include "libshared/recording/recording.h"

/* Prints a ring as CSV: a row for each frame, and a column for each value that it was recorded
 * with, whether or not this version still has it. */
bool csv_export(Recording *recording, const char *title, Error *error);

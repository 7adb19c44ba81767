/* Where a calibration's frames come from. */
#pragma once

#include "libshared/base/error.h"
#include "services/cli/calibrate/calibration.h"

bool calibrate_from_recording(Calibration *calibration, const char *path, Error *error);

/* Puts the `calibrate` strategy in charge until every robot has been measured, the time is up or a
 * signal comes; then puts the one before it back. */
bool calibrate_by_driving(Calibration *calibration, const char *instance, Nanos limit,
                          Error *error);

#pragma once

#include "schemas/frames.h"
#include "schemas/proto/vision.pb-c.h"

/* Brings the frame up to date with a geometry packet. False, with no change, if it is nonsense. */
bool geometry_merge(GeometryFrame *frame, const Wire__Geometry *geometry);

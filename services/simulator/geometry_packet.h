/* The geometry that a simulated camera sends: the field, the ball's model and its own place. */
#pragma once

#include "schemas/proto/vision.pb-c.h"
#include "services/simulator/pitch.h"

#define CAMERA_HEIGHT 6.0f

typedef struct {
    Wire__Geometry geometry;
    Wire__FieldSize field;
    Wire__Calibration camera, *camera_list[1];
    Wire__BallModels models;
    Wire__FlatModel flat;
    Wire__ChipModel chip;
} GeometryParts;

/* The message lives in `parts`. */
Wire__Geometry *geometry_describe(GeometryParts *parts, const Pitch *pitch, uint32_t camera,
                                  Vec2 below);

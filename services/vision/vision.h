/* Turns SSL-Vision's packets into checked frames, in SI units and on our clock. */
#pragma once

#include "libshared/league/wire.h"
#include "libshared/net/flood.h"
#include "libshared/net/senders.h"
#include "services/vision/camera_clock.h"

typedef struct {
    CameraClock clock;
    Endpoint source;
    uint32_t last_number;
    double last_capture_s;
    Nanos last_accepted_ns;
    Quota quota;
} Camera;

typedef struct {
    Camera cameras[MAX_CAMERAS];
    /* Merged from every geometry packet, since each may carry only one camera's calibration. */
    GeometryFrame geometry;
    Quota geometry_quota, onboard_quota;
    Senders senders;
    Nanos accepted_ns;
    Arena arena;
} Vision;

typedef struct {
    Verdict verdict;
    bool has_detections;
    /* Vision's geometry has been brought up to date. */
    bool has_geometry;
} VisionResult;

/* A packet that is not accepted changes nothing. */
VisionResult vision_step(Vision *vision, const Packet *packet, Nanos now, DetectionsFrame *out);

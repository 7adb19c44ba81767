/* Overhead cameras, with the flaws of real ones, speaking SSL-Vision's protocol. */
#pragma once

#include "libshared/math/random.h"
#include "libshared/net/packet.h"
#include "services/simulator/pitch.h"

/* As in the league's simulator, this share of the delay has passed before the capture time. */
#define CAMERA_HIDDEN_SHARE (25.0f / 35.0f)

typedef struct {
    uint32_t id;
    Box view;
    Nanos next_ns, next_geometry_ns;
    uint32_t frame_number;
} SimCamera;

/* The cameras share the field in a grid, with overlaps, and are not synchronised. */
SimCamera camera_mount(const Pitch *pitch, const SimulatorParams *params, uint32_t id);

/* Takes a picture of the pitch as it is. The packet is to be sent after the vision delay. */
void camera_capture(SimCamera *camera, const Pitch *pitch, const SimulatorParams *params,
                    Random *random, Packet *packet);

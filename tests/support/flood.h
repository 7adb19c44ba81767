#pragma once

#include "tests/support/rig.h"

/* For rig->on_camera: makes each camera send a hundred times its usual packets, every one a new
 * frame that vision has to read. */
void flood_cameras(Rig *rig);

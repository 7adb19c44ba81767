/* Maps one camera's clock to ours. The packet that crossed the network quickest shows the offset
 * best, so this keeps the least of arrival minus sending over the last second or two. */
#pragma once

#include "libshared/base/time.h"

typedef struct {
    /* Over the window being filled, and the one before. */
    double least_s[2];
    Nanos window_ends_ns;
    uint32_t late_in_a_row;
} CameraClock;

/* Learns from a packet, and returns what to add to the camera's seconds to get ours. */
double camera_clock_offset(CameraClock *clock, double sent_s, Nanos arrival);

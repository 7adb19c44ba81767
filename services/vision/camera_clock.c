#include "services/vision/camera_clock.h"

#include <math.h>

#define WINDOW SECOND
/* No field network holds packets this long, this many times running: the clock has jumped. */
#define JUMP_S 0.1

enum {
    JUMP_PACKETS = 4
};

double camera_clock_offset(CameraClock *clock, double sent_s, Nanos arrival)
{
    const double offset_s = (double)arrival / SECOND - sent_s;
    const double known_s = fmin(clock->least_s[0], clock->least_s[1]);
    clock->late_in_a_row = offset_s > known_s + JUMP_S ? clock->late_in_a_row + 1 : 0;
    if (clock->window_ends_ns == 0 || arrival > clock->window_ends_ns + WINDOW ||
        clock->late_in_a_row >= JUMP_PACKETS) {
        *clock = (CameraClock){{offset_s, offset_s}, arrival + WINDOW, 0};
    } else if (arrival >= clock->window_ends_ns) {
        *clock =
            (CameraClock){{offset_s, clock->least_s[0]}, arrival + WINDOW, clock->late_in_a_row};
    }
    clock->least_s[0] = fmin(clock->least_s[0], offset_s);
    return fmin(clock->least_s[0], clock->least_s[1]);
}

#pragma once
/* Maps one camera's clock to ours.
 *
 * The packet that crossed the network quickest shows the offset best, so the offset creeps towards
 * the least of arrival minus sending over the last second or two. A shutter keeps a steady beat
 * while its time stamps come up to 12 ms late, which is centimetres of a moving object, so frames
 * are timed by a line through their stamps that takes little notice of late ones. */

#include "libshared/base/time.h"

typedef struct {
    /* Over the window being filled, and the one before. */
    double least_s[2];
    double offset_s;
    Nanos window_ends_ns, heard_ns;
    uint32_t late_in_a_row;
    /* The last frame's place on the beat, and how many frames the beat rests on. */
    double beat_s, period_s;
    uint32_t number, beats;
    /* How far stamps usually are from the beat, and how many in a row have been well behind it. */
    double spread_s;
    uint32_t behind;
    /* The last time from capture to sending, and how many frames in a row have taken just that. */
    double processing_s;
    uint32_t alike;
} CameraClock;

/* Learns from a packet, and returns what to add to the camera's seconds to get ours. */
double camera_clock_offset(CameraClock *clock, double sent_s, Nanos arrival);

/* Learns from a frame, and returns when it was really taken, in the camera's seconds. */
double camera_clock_beat(CameraClock *clock, double captured_s, uint32_t number);

/* Learns from a frame, and returns whether its stamp is better than the beat. No real camera takes
 * the same microsecond over every frame. A simulator does, and its stamps are exact while its
 * frames come unevenly. */
bool camera_clock_is_exact(CameraClock *clock, double processing_s);

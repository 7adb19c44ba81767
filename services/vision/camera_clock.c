#include "services/vision/camera_clock.h"

#include <math.h>

#define WINDOW SECOND
/* No field network holds packets this long, this many times running: the clock has jumped. */
#define JUMP_S 0.1

/* Moving the offset stretches time, and so every speed, by this share. */
#define CREEP 0.004
#define LARGEST_CREPT_S 0.01

/* A stamp later than this share of the period belongs to a later frame. */
#define LATEST_SHARE 0.92
#define SAME_TIME_S 1e-6
constexpr int JUMP_PACKETS = 4;
constexpr int BEATS_TO_SETTLE = 8;
constexpr int BEATS_REMEMBERED = 100;
constexpr int MOST_SKIPPED = 50;
constexpr int MOST_BEHIND = 30;

double camera_clock_offset(CameraClock *clock, double sent_s, Nanos arrival)
{
    const double offset_s = (double)arrival / SECOND - sent_s;
    const double known_s = fmin(clock->least_s[0], clock->least_s[1]);
    clock->late_in_a_row = offset_s > known_s + JUMP_S ? clock->late_in_a_row + 1 : 0;
    if (clock->window_ends_ns == 0 || arrival > clock->window_ends_ns + WINDOW ||
        clock->late_in_a_row >= JUMP_PACKETS) {
        clock->least_s[0] = offset_s;
        clock->window_ends_ns = arrival;
        clock->late_in_a_row = 0;
    }
    if (arrival >= clock->window_ends_ns) {
        clock->least_s[1] = clock->least_s[0];
        clock->least_s[0] = offset_s;
        clock->window_ends_ns = arrival + WINDOW;
    }
    clock->least_s[0] = fmin(clock->least_s[0], offset_s);
    const double wrong_s = fmin(clock->least_s[0], clock->least_s[1]) - clock->offset_s;
    const double most_s = CREEP * (double)(arrival - clock->heard_ns) / SECOND;
    clock->offset_s +=
        fabs(wrong_s) > LARGEST_CREPT_S ? wrong_s : fmax(fmin(wrong_s, most_s), -most_s);
    clock->heard_ns = arrival;
    return clock->offset_s;
}

bool camera_clock_is_exact(CameraClock *clock, double processing_s)
{
    const bool alike = processing_s > 0 && fabs(processing_s - clock->processing_s) < SAME_TIME_S;
    clock->alike = alike ? clock->alike + (clock->alike < BEATS_TO_SETTLE) : 0;
    clock->processing_s = processing_s;
    return clock->alike == BEATS_TO_SETTLE;
}

double camera_clock_beat(CameraClock *clock, double captured_s, uint32_t number)
{
    double frames = number - clock->number;
    double miss_s = captured_s - (clock->beat_s + frames * clock->period_s);
    const bool settled = clock->beats > BEATS_TO_SETTLE;
    clock->number = number;
    /* A camera can lose frames without counting them. */
    if (settled && miss_s > LATEST_SHARE * clock->period_s) {
        const double lost = floor(miss_s / clock->period_s + 1 - LATEST_SHARE);
        frames += lost;
        miss_s -= lost * clock->period_s;
    }
    /* No stamp is early, so the beat is wrong; the period need not be. */
    if (settled && miss_s < -clock->period_s / 3) {
        return clock->beat_s = captured_s;
    }
    clock->behind = miss_s > clock->period_s / 4 ? clock->behind + 1 : 0;
    if (clock->beats == 0 || frames == 0 || frames > MOST_SKIPPED || clock->behind > MOST_BEHIND ||
        (clock->beats > 1 && !(miss_s > -clock->period_s / 2 && miss_s < clock->period_s))) {
        clock->beats = 1;
        clock->behind = 0;
        clock->period_s = clock->spread_s = 0;
        return clock->beat_s = captured_s;
    }
    const double believed_s = settled ? fmin(miss_s, clock->spread_s) : miss_s;
    /* These gains give the least-squares line through the last n stamps. */
    const double n = clock->beats += clock->beats < BEATS_REMEMBERED;
    if (n > 2) {
        clock->spread_s +=
            (fmin(fabs(miss_s), settled ? 2 * clock->spread_s + 1e-4 : 1) - clock->spread_s) /
            fmin(n - 2, 20);
    }
    clock->period_s += 6 / (n * (n + 1)) * believed_s / frames;
    return clock->beat_s = captured_s - miss_s + 2 * (2 * n - 1) / (n * (n + 1)) * believed_s;
}

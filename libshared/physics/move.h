/* The quickest way to a point, ending at rest, under limits on the norms of speed and acceleration.
 *
 * A move changes velocity in a straight line to a cruise velocity, cruises, and brakes. Given the
 * first phase's time t, the cruise velocity must point along offset - velocity * t / 2, and its
 * size follows from a quadratic. That leaves one unknown, the least t in which the robot can make
 * the change, which bisection finds. Any t from the top of the bracket arrives exactly and within
 * the limits, so precision costs only time.
 *
 * These are inline and branch-free so that the planner's lanes share them with the scalar code. */
#pragma once

#include "libshared/math/vec2.h"

typedef struct {
    float speed;
    float acceleration;
} Limits;

typedef struct {
    Vec2 cruise;
    float change_s, cruise_s, brake_s;
} Move;

constexpr int MOVE_BISECTIONS = 15;
constexpr int MOVE_TRIES = 8;
constexpr int MOVE_ROUNDS = 5;

/* The move whose first phase takes change_s, whatever acceleration that needs. */
static inline Move move_with(Vec2 offset, Vec2 velocity, Limits limits, float change_s)
{
    const Vec2 way = vec2_along(offset, velocity, -change_s / 2);
    const float length = vec2_length(way) + 1e-12f;
    const float gain = limits.acceleration * change_s;
    const float reach = 4 * limits.acceleration * length;
    const float speed = minf(reach / (sqrtf(gain * gain + 2 * reach) + gain), limits.speed);
    const float brake_s = speed / limits.acceleration;
    return (Move){.cruise = vec2_scale(way, speed / length),
                  .change_s = change_s,
                  .cruise_s = maxf(length / speed - (change_s + brake_s) / 2, 0),
                  .brake_s = brake_s};
}

/* A first phase of this length is always long enough. */
static inline float move_longest_change(Vec2 velocity, Limits limits)
{
    return (vec2_length(velocity) + limits.speed) / limits.acceleration;
}

/* One bisection: change_s less step_s if that is still long enough, else change_s. */
static inline float move_shorten(Vec2 offset, Vec2 velocity, Limits limits, float change_s,
                                 float step_s)
{
    const float shorter_s = change_s - step_s;
    const Vec2 change = vec2_sub(move_with(offset, velocity, limits, shorter_s).cruise, velocity);
    return vec2_dot(change, change) <= square(limits.acceleration * shorter_s) ? shorter_s
                                                                               : change_s;
}

/* One move alone is quicker to find by trying several times side by side, in a few rounds. */
static inline Move move_narrowed(Vec2 offset, Vec2 velocity, Limits limits, int rounds)
{
    float change_s = move_longest_change(velocity, limits);
    float step_s = change_s;
    for (int round = 0; round < rounds; round++) {
        float tried_s[MOVE_TRIES];
        step_s /= MOVE_TRIES + 1;
#pragma omp simd
        for (int i = 0; i < MOVE_TRIES; i++) {
            tried_s[i] = move_shorten(offset, velocity, limits, change_s, (float)(i + 1) * step_s);
        }
        change_s = minf(minf(minf(tried_s[0], tried_s[1]), minf(tried_s[2], tried_s[3])),
                        minf(minf(tried_s[4], tried_s[5]), minf(tried_s[6], tried_s[7])));
    }
    return move_with(offset, velocity, limits, change_s);
}

static inline Move move_solve(Vec2 offset, Vec2 velocity, Limits limits)
{
    return move_narrowed(offset, velocity, limits, MOVE_ROUNDS);
}

static inline float move_duration(Move move)
{
    return move.change_s + move.cruise_s + move.brake_s;
}

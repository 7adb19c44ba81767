#include "services/world/kalman.h"

Kalman kalman_start(Nanos time, Vec2 position, float noise, float speed_doubt, Wander wander)
{
    return (Kalman){.time_ns = time,
                    .position = position,
                    .covariance = {[POSITION][POSITION] = square(noise),
                                   [VELOCITY][VELOCITY] = square(speed_doubt),
                                   [ACCELERATION][ACCELERATION] = square(wander.agility)}};
}

Vec2 kalman_position_at(const Kalman *filter, Nanos time)
{
    const float t = seconds(time - filter->time_ns);
    return vec2_along(filter->position, vec2_along(filter->velocity, filter->acceleration, t / 2),
                      t);
}

void kalman_advance(Kalman *filter, Nanos time, Wander wander)
{
    const float t = seconds(time - filter->time_ns);
    if (t <= 0) {
        return;
    }
    const float fade = wander.memory_s / (wander.memory_s + t);
    filter->position = kalman_position_at(filter, time);
    filter->velocity = vec2_along(filter->velocity, filter->acceleration, t);
    filter->acceleration = vec2_scale(filter->acceleration, fade);
    filter->time_ns = time;

    const float jerk[3] = {t * t / 6, t / 2, 1};
    const float jerk_power = 2 * square(wander.agility) / wander.memory_s * t;
    const float drift[3] = {t / 2, 1, 0};
    const float drift_power = square(wander.drift) * t;
    /* The step is triangular, so it can be applied in place: to the rows, then to the columns. */
    float (*const c)[3] = filter->covariance;
    for (int i = 0; i < 3; i++) {
        c[POSITION][i] += t * (c[VELOCITY][i] + t / 2 * c[ACCELERATION][i]);
        c[VELOCITY][i] += t * c[ACCELERATION][i];
        c[ACCELERATION][i] *= fade;
    }
    for (int i = 0; i < 3; i++) {
        c[i][POSITION] += t * (c[i][VELOCITY] + t / 2 * c[i][ACCELERATION]);
        c[i][VELOCITY] += t * c[i][ACCELERATION];
        c[i][ACCELERATION] *= fade;
        for (int j = 0; j <= i; j++) {
            c[j][i] = c[i][j] += jerk_power * jerk[i] * jerk[j] + drift_power * drift[i] * drift[j];
        }
    }
}

void kalman_correct(Kalman *filter, Nanos time, Vec2 surprise, float noise)
{
    const float t = seconds(time - filter->time_ns);
    const float sight[3] = {1, t, t * t / 2};
    float link[3] = {0};
    float variance = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            link[i] += filter->covariance[i][j] * sight[j];
        }
        variance += sight[i] * link[i];
    }
    variance = maxf(variance, 0) + square(noise);
    filter->position = vec2_along(filter->position, surprise, link[POSITION] / variance);
    filter->velocity = vec2_along(filter->velocity, surprise, link[VELOCITY] / variance);
    filter->acceleration =
        vec2_along(filter->acceleration, surprise, link[ACCELERATION] / variance);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            filter->covariance[i][j] -= link[i] * link[j] / variance;
        }
    }
}

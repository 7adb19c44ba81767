#include "libshared/physics/ball.h"

/* A hop that starts slower than this would be under a centimetre high. */
#define LEAST_CLIMB 0.4f

constexpr int MOST_BOUNCES = 16;

BallModel ball_model_defaults(void)
{
    return (BallModel){.slide_deceleration = 3.9f,
                       .roll_deceleration = 0.35f,
                       .roll_fraction = 0.69f,
                       .first_hop_keep = 0.7f,
                       .later_hop_keep = 0.95f,
                       .bounce_keep = 0.55f};
}

BallState ball_kicked(Vec2 position, Vec2 velocity, float climb, const BallModel *model)
{
    return (BallState){.position = position,
                       .velocity = velocity,
                       .climb = climb,
                       .roll_speed = vec2_length(velocity) * model->roll_fraction};
}

/* How fast a flying ball comes down on the floor. */
static float impact_of(const BallState *ball)
{
    return sqrtf(square(ball->climb) + 2 * GRAVITY * maxf(ball->height, 0));
}

float ball_landing_s(const BallState *ball)
{
    return ball_is_flying(ball) ? (ball->climb + impact_of(ball)) / GRAVITY : 0;
}

/* Flies to the next bounce, or for the time given if that is sooner. Returns the time left. */
static float hop(BallState *ball, const BallModel *model, float time_s)
{
    const float impact = impact_of(ball);
    const float landing_s = ball_landing_s(ball);
    const float flown_s = minf(time_s, landing_s);
    ball->position = vec2_along(ball->position, ball->velocity, flown_s);
    if (time_s < landing_s) {
        ball->height = maxf(ball->height + (ball->climb - GRAVITY * time_s / 2) * time_s, 1e-9f);
        ball->climb -= GRAVITY * time_s;
        return 0;
    }
    ball->velocity =
        vec2_scale(ball->velocity, ball->bounces ? model->later_hop_keep : model->first_hop_keep);
    ball->roll_speed = vec2_length(ball->velocity);
    ball->height = 0;
    ball->climb = impact * model->bounce_keep;
    if (++ball->bounces >= MOST_BOUNCES || ball->climb < LEAST_CLIMB) {
        ball->climb = 0;
    }
    return time_s - flown_s;
}

/* Slows to a given speed, or for the time given if that is sooner. Returns the time left. */
static float slow(BallState *ball, float deceleration, float to_speed, float time_s)
{
    const float speed = vec2_length(ball->velocity);
    if (speed <= to_speed) {
        return time_s;
    }
    const float taken_s = minf(time_s, (speed - to_speed) / deceleration);
    const float kept = maxf(1 - deceleration * taken_s / speed, 0);
    ball->position = vec2_along(ball->position, ball->velocity, taken_s * (1 + kept) / 2);
    ball->velocity = vec2_scale(ball->velocity, kept);
    return time_s - taken_s;
}

BallState ball_after(BallState ball, const BallModel *model, float time_s)
{
    while (time_s > 0 && ball_is_flying(&ball)) {
        time_s = hop(&ball, model, time_s);
    }
    if (time_s > 0) {
        time_s = slow(&ball, model->slide_deceleration, maxf(ball.roll_speed, 0), time_s);
        slow(&ball, model->roll_deceleration, 0, time_s);
    }
    return ball;
}

Vec2 ball_as_seen(const BallState *ball, const CameraPlace *camera)
{
    if (!camera->present || ball->height <= 0) {
        return ball->position;
    }
    return vec2_along(camera->position, vec2_sub(ball->position, camera->position),
                      camera->height / maxf(camera->height - ball->height, 0.1f));
}

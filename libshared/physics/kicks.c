#include "libshared/physics/kicks.h"

/* The slip depends on the facing, so the two are found from each other by turns. */
constexpr int FACING_ROUNDS = 4;

float ball_time_to(const BallState *ball, const BallModel *model, float distance)
{
    BallState state = *ball;
    float time_s = 0;
    while (ball_is_flying(&state)) {
        const float speed = vec2_length(state.velocity);
        const float hop_s = ball_landing_s(&state);
        if (speed * hop_s > distance) {
            return time_s + distance / speed;
        }
        distance -= speed * hop_s;
        time_s += hop_s;
        state = ball_after(state, model, hop_s + 1e-6f);
    }
    const float speed = vec2_length(state.velocity);
    const float roll_speed = clampf(state.roll_speed, 0, speed);
    const float slid =
        minf((square(speed) - square(roll_speed)) / (2 * model->slide_deceleration), distance);
    const float after_slide = sqrtf(maxf(square(speed) - 2 * model->slide_deceleration * slid, 0));
    const float left = square(after_slide) - 2 * model->roll_deceleration * (distance - slid);
    return left < 0 ? INFINITY
                    : time_s + (speed - after_slide) / model->slide_deceleration +
                          (after_slide - sqrtf(left)) / model->roll_deceleration;
}

float kick_speed_for(const BallModel *model, float distance, float arrival_speed)
{
    const float kept = square(model->roll_fraction);
    const float ratio = model->roll_deceleration / model->slide_deceleration;
    const float rolling = (square(arrival_speed) + 2 * model->roll_deceleration * distance) /
                          (kept + ratio * (1 - kept));
    return sqrtf(minf(rolling, square(arrival_speed) + 2 * model->slide_deceleration * distance));
}

float chip_speed_for(float distance)
{
    return sqrtf(GRAVITY * distance);
}

/* A flat kick adds to the speed that the ball is being carried at, or comes back with. */
static float leaving_speed(Vec2 incoming, Vec2 ahead, Kicker kicker)
{
    const float along = vec2_dot(incoming, ahead);
    return kicker.chip ? kicker.speed * sqrtf(0.5f)
                       : kicker.speed + maxf(along, -KICK_REBOUND * along);
}

static float side_speed(Impact impact, Vec2 ahead)
{
    return vec2_cross(
        ahead, vec2_along(impact.mouth, vec2_sub(impact.ball, impact.mouth), KICK_SIDE_KEEP));
}

Vec2 kick_outcome(Impact impact, Vec2 ahead, Kicker kicker)
{
    return vec2_along(vec2_scale(ahead, leaving_speed(impact.ball, ahead, kicker)),
                      vec2_left(ahead), side_speed(impact, ahead));
}

Vec2 kick_facing(Impact impact, Vec2 way, Kicker kicker)
{
    Vec2 ahead = way;
    for (int i = 0; i < FACING_ROUNDS; i++) {
        const float slip =
            side_speed(impact, ahead) / maxf(leaving_speed(impact.ball, ahead, kicker), 0.5f);
        ahead = vec2_rotate(way, -atanf(slip));
    }
    return ahead;
}

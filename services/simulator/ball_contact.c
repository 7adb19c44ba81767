#include "services/simulator/ball_contact.h"

#include "libshared/league/field.h"
#include "libshared/physics/robot.h"

/* Shares of the closing speed that come back. */
#define BODY_BOUNCE 0.5f
#define MOUTH_BOUNCE 0.3f
#define DRIBBLER_BOUNCE 0.05f
#define WALL_BOUNCE 0.4f
#define NET_BOUNCE 0.15f
/* Share of the ball's sideways speed that survives a kick. */
#define KICK_SIDE_KEEP 0.5f
#define RECHARGE (150 * MILLISECOND)
/* The hardest that a dribbler can accelerate the ball, and how firmly it draws it in. */
#define DRIBBLER_GRIP 12.0f
#define DRIBBLER_PULL 30.0f
#define FLAT_HALF_WIDTH 0.05f
#define WALL_HEIGHT 0.16f

static void rebound(Pitch *pitch, Vec2 push, Vec2 surface_velocity, float bounce)
{
    BallState *ball = &pitch->ball;
    if (push.x == 0 && push.y == 0) {
        return;
    }
    const Vec2 normal = vec2_unit(push);
    const float closing = vec2_dot(vec2_sub(surface_velocity, ball->velocity), normal);
    ball->position = vec2_add(ball->position, push);
    if (closing > 0) {
        ball->velocity = vec2_along(ball->velocity, normal, closing * (1 + bounce));
        ball->roll_speed = vec2_length(ball->velocity) * pitch->ball_model.roll_fraction;
    }
}

static void kick(Pitch *pitch, Body *robot)
{
    const Kicker kicker = robot->command.kicker;
    const Vec2 forward = vec2_polar(robot->state.heading, 1);
    const Vec2 left = {-forward.y, forward.x};
    const float along = kicker.chip ? kicker.speed * sqrtf(0.5f) : kicker.speed;
    const Vec2 velocity = vec2_along(vec2_scale(forward, along), left,
                                     KICK_SIDE_KEEP * vec2_dot(pitch->ball.velocity, left));
    pitch->ball =
        ball_kicked(pitch->ball.position, velocity, kicker.chip ? along : 0, &pitch->ball_model);
    robot->kicked_ns = pitch->now;
    robot->kicks++;
}

static void dribble(Pitch *pitch, const RobotState *robot)
{
    BallState *ball = &pitch->ball;
    const Vec2 arm = vec2_sub(ball->position, robot->position);
    const Vec2 carried = vec2_along(robot->velocity, vec2(-arm.y, arm.x), robot->spin);
    const Vec2 wanted =
        vec2_along(carried, vec2_sub(robot_mouth(robot), ball->position), DRIBBLER_PULL);
    ball->velocity = vec2_add(ball->velocity, vec2_limit(vec2_sub(wanted, ball->velocity),
                                                         DRIBBLER_GRIP * seconds(PITCH_STEP)));
    ball->roll_speed = vec2_length(ball->velocity);
}

/* Returns whether the robot touched the ball. */
static bool meet_robot(Pitch *pitch, Body *robot)
{
    const RobotState *state = &robot->state;
    const Kicker kicker = robot->command.kicker;
    const Vec2 apart = vec2_sub(pitch->ball.position, state->position);
    if (vec2_dot(apart, apart) >= square(ROBOT_RADIUS + BALL_RADIUS)) {
        return false;
    }
    const Vec2 local = robot_local(state, pitch->ball.position);
    if (local.x < 0 || fabsf(local.y) > FLAT_HALF_WIDTH) {
        const float overlap = ROBOT_RADIUS + BALL_RADIUS - vec2_length(apart);
        rebound(pitch, vec2_scale(vec2_unit(apart), overlap), state->velocity, BODY_BOUNCE);
        return true;
    }
    const bool sensed = pitch_senses_ball(pitch, robot);
    rebound(pitch, vec2_polar(state->heading, maxf(BALL_AT_MOUTH - local.x, 0)), state->velocity,
            sensed && kicker.dribble ? DRIBBLER_BOUNCE : MOUTH_BOUNCE);
    const bool charged = pitch->now - robot->kicked_ns > RECHARGE;
    if (sensed && charged && kicker.speed > 0) {
        kick(pitch, robot);
    } else if (sensed && charged && kicker.dribble) {
        dribble(pitch, state);
    }
    return sensed || local.x < BALL_AT_MOUTH;
}

static void meet_walls(Pitch *pitch)
{
    const Vec2 still = {0, 0};
    for (int i = 0; i < GOAL_WALLS && pitch->ball.height < WALL_HEIGHT; i++) {
        const Vec2 position = pitch->ball.position;
        const bool in_goal = fabsf(position.x) > pitch->field.half_size.x;
        rebound(pitch,
                vec2_sub(box_push_out(pitch->goal_walls[i], position, BALL_RADIUS), position),
                still, in_goal ? NET_BOUNCE : WALL_BOUNCE);
    }
    const Vec2 room = vec2_sub(pitch->field.walls, vec2(BALL_RADIUS, BALL_RADIUS));
    rebound(pitch, vec2_sub(vec2_clamp(pitch->ball.position, room), pitch->ball.position), still,
            WALL_BOUNCE);
}

void ball_contact_step(Pitch *pitch)
{
    /* Who goes first alternates, so that neither colour wins every tackle. */
    const int first = (int)(pitch->now / PITCH_STEP % 2);
    for (int i = 0; i < 2 * MAX_ROBOTS && pitch->ball.height < ROBOT_HEIGHT; i++) {
        const Team team = (Team)((i / MAX_ROBOTS + first) % 2);
        Body *robot = &pitch->robots[team][i % MAX_ROBOTS];
        if (robot->present && meet_robot(pitch, robot)) {
            pitch->last_touch = team;
        }
    }
    if (!field_contains(&pitch->field, pitch->ball.position, -BALL_RADIUS)) {
        meet_walls(pitch);
    }
}

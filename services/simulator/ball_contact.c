#include "services/simulator/ball_contact.h"

#include "libshared/physics/kicks.h"
#include "libshared/physics/robot.h"

#define RECHARGE (150 * MILLISECOND)
/* A dribbler's backspin draws the ball in this hard, whatever its grip sideways. */
#define BACKSPIN 2.5f
/* How firmly it seeks the middle of the mouth. */
#define DRIBBLER_PULL 30.0f
/* With more grip than this, nothing bounces or slides off it. */
#define GLUED 20.0f

static void kick(Pitch *pitch, Body *robot, Vec2 incoming)
{
    const Kicker kicker = robot->command.kicker;
    const Vec2 velocity = kick_outcome((Impact){incoming, robot_mouth_velocity(&robot->state)},
                                       vec2_polar(robot->state.heading, 1), kicker);
    pitch->ball = ball_kicked(pitch->ball.position, velocity,
                              kicker.chip ? kicker.speed * sqrtf(0.5f) : 0, &pitch->ball_model);
    robot->kicked_ns = pitch->now;
    robot->kicks++;
}

static void dribble(Pitch *pitch, const RobotState *robot, float grip)
{
    BallState *ball = &pitch->ball;
    const Vec2 arm = vec2_sub(ball->position, robot->position);
    const Vec2 carried = vec2_along(robot->velocity, vec2_left(arm), robot->spin);
    const Vec2 wanted =
        vec2_along(carried, vec2_sub(robot_mouth(robot), ball->position), DRIBBLER_PULL);
    const Vec2 most =
        vec2_scale(vec2(maxf(BACKSPIN, grip), grip), grip > GLUED ? 1 : seconds(PITCH_STEP));
    const Vec2 change = vec2_rotate(vec2_sub(wanted, ball->velocity), -robot->heading);
    ball->velocity =
        vec2_add(ball->velocity, vec2_rotate(vec2_clamp(change, most), robot->heading));
    /* With that spin on it, a ball that gets away slides to a stop. */
    const bool getting_away = vec2_dot(vec2_sub(ball->velocity, carried), vec2_unit(arm)) > 0.2f &&
                              vec2_dot(ball->velocity, arm) > 0;
    ball->roll_speed = getting_away ? 0 : vec2_length(ball->velocity);
}

/* Returns whether the robot touched the ball. */
static bool meet_robot(Pitch *pitch, Body *robot, float grip)
{
    const Kicker kicker = robot->command.kicker;
    const Vec2 apart = vec2_sub(pitch->ball.position, robot->state.position);
    if (vec2_dot(apart, apart) >= square(pitch->radius + BALL_RADIUS)) {
        return false;
    }
    const RobotState nose = robot_nose(&robot->state, pitch->radius);
    const RobotState *state = &nose;
    Contact contact = robot_contact(state, pitch->ball.position);
    if (!contact.at_front) {
        contact = (Contact){vec2_unit(apart), vec2_length(apart) - pitch->radius - BALL_RADIUS};
        state = &robot->state;
    }
    const Vec2 incoming = pitch->ball.velocity;
    const bool sensed = pitch_senses_ball(pitch, robot);
    if (contact.gap < 0) {
        pitch->ball.position = vec2_along(pitch->ball.position, contact.normal, -contact.gap);
        const float dribbler_bounce = grip > GLUED ? 0 : DRIBBLER_BOUNCE;
        ball_rebound(&pitch->ball, &pitch->ball_model, contact.normal, state->velocity,
                     !contact.at_front          ? BODY_BOUNCE
                     : sensed && kicker.dribble ? dribbler_bounce
                                                : MOUTH_BOUNCE);
    }
    const bool charged = pitch->now - robot->kicked_ns > RECHARGE;
    if (sensed && charged && kicker.speed > 0) {
        kick(pitch, robot, incoming);
    } else if (sensed && charged && kicker.dribble) {
        dribble(pitch, state, grip);
    }
    return sensed || contact.gap < 0;
}

void ball_contact_step(Pitch *pitch, float grip)
{
    pitch->touching[TEAM_BLUE] = pitch->touching[TEAM_YELLOW] = 0;
    /* Who goes first alternates, so that neither colour wins every tackle. */
    const int first = (int)(pitch->now / PITCH_STEP % 2);
    for (int i = 0; i < 2 * MAX_ROBOTS && pitch->ball.height < ROBOT_HEIGHT; i++) {
        const Team team = (Team)((i / MAX_ROBOTS + first) % 2);
        Body *robot = &pitch->robots[team][i % MAX_ROBOTS];
        if (robot->present && meet_robot(pitch, robot, grip)) {
            pitch->last_touch = (Touch){pitch->now, team, (uint32_t)i % MAX_ROBOTS};
            pitch->last_kick =
                robot->kicked_ns == pitch->now ? pitch->last_touch : pitch->last_kick;
            pitch->touching[team] |= 1U << i % MAX_ROBOTS;
        }
    }
    ball_meet_walls(&pitch->ball, &pitch->ball_model, &pitch->field);
}

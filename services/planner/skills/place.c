/* Pull the ball from a wall; carry it to the target, put it down and back away. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"

/* A ball nearer a wall than this cannot be turned with. */
#define AT_WALL 0.24f
#define STAND_OFF 0.2f
#define PULL_SPEED 0.6f
#define CARRY_SPEED 2.0f
#define PULL_ACCELERATION 1.5f
#define PUT_DOWN_WITHIN 0.04f
#define GOOD_ENOUGH 0.12f
#define DRIBBLER_STOPS (250 * MILLISECOND)
/* A robot with no sensor pulls once it has pressed on the ball for this long. One whose sensor
 * stays silent pulls too, later, since it may be hiding the real ball. */
#define PRESSING_TAKES (1200 * MILLISECOND)
#define CLEAR_OF_BALL 0.7f

enum {
    FETCH,
    SETTLE,
    LEAVE
};

/* Away from the walls that the ball lies at; zero if it is in the open. */
static Vec2 way_out(const Field *field, Vec2 ball)
{
    Vec2 out = {fabsf(ball.x) > field->walls.x - AT_WALL ? -copysignf(1, ball.x) : 0,
                fabsf(ball.y) > field->walls.y - AT_WALL ? -copysignf(1, ball.y) : 0};
    const bool by_goal = fabsf(ball.x) > field->half_size.x - AT_WALL / 2 &&
                         fabsf(ball.y) < field->goal_half_width + AT_WALL;
    if (by_goal && fabsf(ball.y) > field->goal_half_width && fabsf(ball.x) > field->half_size.x) {
        out.y = copysignf(1, ball.y);
    } else if (by_goal) {
        out = vec2(-copysignf(1, ball.x),
                   fabsf(fabsf(ball.y) - field->goal_half_width + AT_WALL / 4) < AT_WALL / 4
                       ? -copysignf(1, ball.y)
                       : 0);
    }
    return vec2_limit(out, 1);
}

MotionRequest pull_step(SkillState *state, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const Vec2 out = way_out(&in->world->field, ball->position);
    if (vec2_length(out) == 0) {
        return intercept_step(state, in);
    }
    const Vec2 offset = vec2_sub(in->robot->position, ball->position);
    MotionRequest request = {.position = vec2_along(ball->position, out, STAND_OFF),
                             .heading = vec2_angle(out) + PI};
    const bool lined_up = vec2_dot(offset, out) > 0 && vec2_length(offset) < 2 * STAND_OFF &&
                          fabsf(vec2_cross(out, offset)) < 0.025f &&
                          fabsf(angle_wrap(in->robot->heading - request.heading)) < 0.15f;
    state->since_ns = holds_ball(in) && state->since_ns ? state->since_ns : in->world->stamp.now_ns;
    const Robot *robot = &in->world->ours[in->id];
    const bool held = robot->has_ball || in->world->stamp.now_ns - state->since_ns >
                                             PRESSING_TAKES * (robot->has_sensor ? 2 : 1);
    if (lined_up || held) {
        debug_reason(in->debug, in->id,
                     held ? "pulling the ball from the wall" : "easing up to the ball");
        request.position = held ? vec2_along(in->robot->position, out, STAND_OFF)
                                : vec2_along(ball->position, out, BALL_AT_MOUTH - 0.02f);
        request.max_speed = held ? PULL_SPEED : PULL_SPEED / 2;
        request.max_acceleration = PULL_ACCELERATION;
        request.kicker.dribble = request.touch_ball = true;
    }
    return request;
}

static MotionRequest carry(const SkillInput *in)
{
    MotionRequest request = carry_ball(in, in->intent->target, CARRY_SPEED);
    request.touch_robots = false;
    debug_reason(in->debug, in->id, "carrying the ball to its place");
    return request;
}

static MotionRequest leave(const SkillInput *in)
{
    const Vec2 ball = in->world->ball.state.position;
    const Game *game = &in->world->game;
    const float distance =
        game->next == PHASE_FREE_KICK && game->next_is_ours ? STAND_OFF : CLEAR_OF_BALL;
    return (MotionRequest){.position = vec2_towards(ball, in->robot->position, distance),
                           .heading = in->robot->heading,
                           .touch_ball = true,
                           .let_go = true};
}

MotionRequest place_step(SkillState *state, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const Nanos now = in->world->stamp.now_ns;
    const float miss =
        vec2_distance(ball_after(*ball, &in->world->ball_model, holds_ball(in) ? 0 : 1).position,
                      in->intent->target);
    if (miss > GOOD_ENOUGH) {
        state->stage = FETCH;
    } else if (state->stage == FETCH &&
               (holds_ball(in) ? miss < PUT_DOWN_WITHIN && vec2_length(in->robot->velocity) < 0.15f
                               : miss < GOOD_ENOUGH / 2)) {
        *state = (SkillState){SETTLE, .since_ns = now};
    } else if (state->stage == SETTLE && now - state->since_ns > 2 * DRIBBLER_STOPS) {
        state->stage = LEAVE;
    }
    if (state->stage == LEAVE) {
        return leave(in);
    }
    if (state->stage == SETTLE) {
        const bool let_go = now - state->since_ns > DRIBBLER_STOPS;
        return (MotionRequest){stopping_point(in),        .heading = in->robot->heading,
                               .kicker.dribble = !let_go, .touch_ball = true,
                               .touch_robots = true,      .let_go = let_go};
    }
    if (vec2_length(way_out(&in->world->field, ball->position)) > 0 &&
        vec2_distance(ball->position, in->intent->target) > AT_WALL) {
        return pull_step(state, in);
    }
    return holds_ball(in) ? carry(in) : collect(in, in->intent->target);
}

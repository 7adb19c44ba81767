/* Take a moving ball: as early as can be, at a place, or straight on to a target. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"

/* The ball's arrival is not known to a frame, so the kicker stays armed this long either side. */
#define COMMITTED_S 0.06f
#define PASS_SPEED 0.8f
/* A ball that misses the place by more than this is not meant for it. */
#define WIDEST_MISS 1.0f
/* Past this angle between the pass and the shot, the ball would strike the robot's side. */
#define WIDEST_REDIRECT 1.35f

MotionRequest intercept_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    return holds_ball(in) ? turn_with_ball(in, in->robot->heading)
                          : collect(in, in->world->ball.state.position);
}

/* Where to meet a pass: at the place, beside the robot, or on the run. */
static bool find_meeting(const SkillInput *in, Vec2 facing, Intercept *meet)
{
    const Vec2 wishes[] = {in->intent->place,
                           vec2_along(stopping_point(in), facing, BALL_AT_MOUTH)};
    for (int i = 0; i < 2; i++) {
        *meet = ball_passing(in, wishes[i]);
        if (can_reach(in, vec2_along(meet->point, facing, -BALL_AT_MOUTH),
                      i == 0 ? meet->time_s * 0.75f - 0.1f : meet->time_s) &&
            ball_after(in->world->ball.state, &in->world->ball_model, meet->time_s).height <
                2 * BALL_RADIUS) {
            return true;
        }
    }
    return vec2_length(in->world->ball.state.velocity) > 2 * PASS_SPEED &&
           find_crossing(in, facing, meet);
}

static bool is_pass_coming(const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const Vec2 way = vec2_unit(ball->velocity);
    const Vec2 offset = vec2_sub(in->intent->place, ball->position);
    return vec2_length(ball->velocity) > PASS_SPEED && vec2_dot(way, offset) > -WIDEST_MISS &&
           fabsf(vec2_cross(way, offset)) < WIDEST_MISS &&
           vec2_dot(way, vec2_sub(in->robot->position, ball->position)) > 0;
}

static bool is_ball_loose_nearby(const SkillInput *in)
{
    const Game *game = &in->world->game;
    const bool own_touch =
        game->last_touch.team == in->world->view.team && game->last_touch.robot == in->id;
    return vec2_distance(in->world->ball.state.position, in->robot->position) < WIDEST_MISS / 2 &&
           (!game->dribbling || own_touch) && game->phase == PHASE_PLAY;
}

static MotionRequest wait_at_place(const SkillInput *in, Vec2 facing)
{
    debug_reason(in->debug, in->id, "waiting for a pass");
    return (MotionRequest){.position = vec2_along(in->intent->place, facing, -BALL_AT_MOUTH),
                           .heading = vec2_angle(facing),
                           .touch_robots = true};
}

MotionRequest receive_step(SkillState *state, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const Vec2 back = vec2_scale(vec2_unit(ball->velocity), -1);
    Intercept meet;
    if (holds_ball(in) || (!is_pass_coming(in) && is_ball_loose_nearby(in))) {
        return intercept_step(state, in);
    }
    if (!is_pass_coming(in)) {
        return wait_at_place(in, vec2_direction(in->intent->place, ball->position));
    }
    return find_meeting(in, back, &meet) ? meet_ball(in, meet, back) : intercept_step(state, in);
}

/* The way to face a pass that is to go on along `way`. */
static Vec2 facing_for(const SkillInput *in, Vec2 incoming, Vec2 way)
{
    if (!in->params->firm_dribbler) {
        return kick_facing((Impact){incoming}, way, intended_kick(in));
    }
    const Vec2 back = vec2_scale(vec2_unit(incoming), -1);
    return vec2_rotate(back, clampf(vec2_turn(back, way), -WIDEST_CATCH, WIDEST_CATCH));
}

MotionRequest redirect_step(SkillState *state, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const bool catches = in->params->firm_dribbler;
    const Kicker kick = intended_kick(in);
    const Vec2 place = in->intent->place;
    /* Once committed it holds its pose, until since_ns. */
    if (in->world->state_ns < state->since_ns && !grips_ball(in)) {
        return (MotionRequest){state->point, .heading = state->heading,
                               .kicker = catches ? (Kicker){.dribble = true} : kick,
                               .touch_ball = true, .touch_robots = true};
    }
    if (holds_ball(in) || in->world->state_ns < state->fires_until_ns ||
        (!is_pass_coming(in) && is_ball_loose_nearby(in))) {
        state->since_ns = 0;
        return kick_step(state, in);
    }
    if (!is_pass_coming(in)) {
        const Vec2 expected = vec2_scale(vec2_direction(ball->position, place), 3);
        return wait_at_place(in,
                             facing_for(in, expected, vec2_direction(place, in->intent->target)));
    }
    Intercept meet;
    Vec2 facing = facing_for(in, ball->velocity, vec2_direction(place, in->intent->target));
    if (!find_meeting(in, facing, &meet)) {
        return kick_step(state, in);
    }
    const Vec2 incoming = ball_after(*ball, &in->world->ball_model, meet.time_s).velocity;
    facing = facing_for(in, incoming, vec2_direction(meet.point, in->intent->target));
    if (fabsf(vec2_turn(vec2_scale(incoming, -1), facing)) > WIDEST_REDIRECT) {
        return kick_step(state, in);
    }
    debug_reason(in->debug, in->id,
                 catches ? "catching, already turned to kick" : "kicking on at the first touch");
    MotionRequest request = meet_ball(in, meet, facing);
    if (!catches && fabsf(angle_wrap(in->robot->heading - request.heading)) < 0.06f) {
        request.kicker = kick;
    }
    if ((catches || request.kicker.speed > 0) && meet.time_s < COMMITTED_S) {
        *state = (SkillState){.point = request.position,
                              .heading = request.heading,
                              .since_ns = in->world->state_ns + nanos(meet.time_s + COMMITTED_S)};
    }
    state->kick_s = meet.time_s;
    return request;
}

/* Get the ball, turn it to the target, and kick. A restart is struck from behind instead, since it
 * may be touched only once. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"

/* From the ball's centre to the robot's while it lines up. */
#define STAND_OFF 0.19f
/* The strike aims this far past contact, so that the robot meets the ball while moving. */
#define FOLLOW_THROUGH 0.03f
#define COMMITTED 0.02f
/* How far from its target a kick may pass. */
#define AIM_MISS 0.07f
#define STEADY_SPIN 2.0f

enum {
    APPROACH,
    STRIKE
};

/* Whether the robot is in a wedge behind the ball, and facing along it. */
static bool is_lined_up(const RobotState *robot, Vec2 ball, Vec2 aim, float tolerance)
{
    const Vec2 to_ball = vec2_sub(ball, robot->position);
    const float behind = vec2_dot(to_ball, aim);
    const float wedge = tolerance * (0.012f + 0.1f * maxf(behind - STAND_OFF, 0));
    return behind > ROBOT_FRONT && fabsf(vec2_cross(aim, to_ball)) < wedge &&
           fabsf(vec2_cross(aim, robot->velocity)) < tolerance * 0.2f &&
           fabsf(angle_wrap(robot->heading - vec2_angle(aim))) < tolerance * 0.04f;
}

static MotionRequest take_restart(SkillState *state, const SkillInput *in)
{
    const Vec2 ball = in->world->ball.state.position;
    /* A change of mind this late would only nudge the ball. */
    if (state->stage != STRIKE ||
        vec2_distance(in->robot->position, ball) > STAND_OFF - COMMITTED) {
        state->point = in->intent->target;
    }
    const Vec2 aim = vec2_direction(ball, state->point);
    state->stage =
        is_lined_up(in->robot, ball, aim, state->stage == STRIKE ? 2.5f : 1) ? STRIKE : APPROACH;
    debug_reason(in->debug, in->id,
                 state->stage == STRIKE ? "lined up, so striking" : "getting behind the ball");
    MotionRequest request = {.position = vec2_along(ball, aim, -STAND_OFF),
                             .heading = vec2_angle(aim)};
    if (state->stage == STRIKE) {
        request.position = vec2_along(ball, aim, FOLLOW_THROUGH - BALL_AT_MOUTH);
        request.kicker = intended_kick(in);
        request.touch_ball = request.touch_robots = true;
    }
    state->kick_s = time_to_reach(in->robot, request.position, robot_limits(in->params)) +
                    (state->stage == STRIKE ? 0 : 0.3f);
    return request;
}

static bool is_aimed(const SkillInput *in, Vec2 incoming, Kicker kick)
{
    const RobotState *robot = &in->world->ours[in->id].state;
    const Vec2 way = vec2_sub(in->intent->target, robot_mouth(robot));
    const float miss = vec2_turn(way, kick_outcome(incoming, vec2_polar(robot->heading, 1), kick));
    return fabsf(miss) < clampf(AIM_MISS / vec2_length(way), 0.02f, 0.1f) &&
           fabsf(robot->spin) < STEADY_SPIN;
}

MotionRequest kick_step(SkillState *state, const SkillInput *in)
{
    const WorldFrame *world = in->world;
    const RobotState *robot = in->robot;
    if (in->params->drive == DRIVE_DIFFERENTIAL) {
        return charge_step(state, in);
    }
    if (world->game.phase != PHASE_PLAY &&
        (world->game.phase != PHASE_PENALTY || !world->game.ball_in_play)) {
        return take_restart(state, in);
    }
    const Kicker kick = intended_kick(in);
    const bool held = holds_ball(in);
    const Vec2 carried = vec2_along(
        robot->velocity, vec2_polar(robot->heading + PI / 2, BALL_AT_MOUTH), robot->spin);
    const Vec2 facing =
        kick_facing(held ? carried : robot->velocity,
                    vec2_direction(world->ball.state.position, in->intent->target), kick);
    MotionRequest request =
        held ? turn_with_ball(in, vec2_angle(facing)) : collect(in, in->intent->target);
    if (held) {
        debug_reason(in->debug, in->id, "turning the ball to its target");
    }
    if (is_aimed(in, held ? carried : world->ball.state.velocity, kick)) {
        request.kicker = kick;
    }
    const float turn =
        fabsf(angle_wrap(vec2_angle(facing) - (held ? robot->heading : request.heading)));
    state->kick_s = 2 * sqrtf(turn / in->params->max_spin_acceleration) +
                    (held ? 0 : time_to_reach(robot, request.position, robot_limits(in->params)));
    return request;
}

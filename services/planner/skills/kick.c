/* Get the ball, turn it to the target, and kick. A restart is struck from behind instead, since it
 * may be touched only once. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"
#include "libshared/physics/trajectory.h"

/* From the ball's centre to the robot's while it lines up. */
#define STAND_OFF 0.19f
/* The strike aims this far past contact, so that the robot meets the ball while moving. */
#define FOLLOW_THROUGH 0.03f
#define COMMITTED 0.02f
/* How far from its target a kick may pass. */
#define AIM_MISS 0.07f
/* A robot that goes round the ball never quite stops turning. */
#define STEADY_SPIN 1.0f
#define STEADY_ORBIT 2.0f
/* It makes for this far past its aim, and fires on the way. Else it would creep up, and fire short.
 */
#define FOLLOW_ROUND 0.06f
/* Long enough for a kicker to charge and fire again, if the ball has stayed. */
#define FIRING_TAKES (160 * MILLISECOND)
/* A ball that has just been caught is still hopping. */
#define SETTLING_TAKES (40 * MILLISECOND)
#define QUICKEST_KICK_S 0.02f
#define CAUGHT_AT_SPEED 1.5f
#define PRESSING_SPEED 0.3f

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

/* The kicker answers at once, but the wheels trail the world's estimate. */
static float heading_now(const SkillInput *in, const RobotState *robot)
{
    return robot->heading - (in->params->firm_dribbler ? 0 : in->params->turn_lag_s * robot->spin);
}

static float heading_past(const SkillInput *in, float heading)
{
    const float turn = angle_wrap(heading - heading_now(in, in->robot));
    return heading + (in->params->firm_dribbler ? 0 : copysignf(FOLLOW_ROUND, turn));
}

static bool is_aimed(const SkillInput *in, Impact impact, Kicker kick)
{
    const RobotState *robot = &in->world->ours[in->id].state;
    const Vec2 way = vec2_sub(in->intent->target, robot_mouth(robot));
    const Vec2 facing = vec2_polar(heading_now(in, robot), 1);
    const float miss = vec2_turn(way, kick_outcome(impact, facing, kick));
    return fabsf(miss) < clampf(AIM_MISS / vec2_length(way), 0.02f, 0.1f) &&
           fabsf(robot->spin) < (in->params->firm_dribbler ? STEADY_SPIN : STEADY_ORBIT);
}

/* A running dribbler can snatch back a ball that lay against it, so it stops, and the robot presses
 * on. A ball that was caught at speed rides a little off the kicker, and would be dropped. */
static MotionRequest fire(const SkillInput *in, float heading, Kicker kick)
{
    const Vec2 velocity =
        vec2_add(in->robot->velocity, vec2_polar(heading, kick.dribble ? 0 : PRESSING_SPEED));
    debug_reason(in->debug, in->id, "aimed, so kicking");
    return (MotionRequest){
        motion_stop((Motion){in->robot->position, velocity}, in->params->max_acceleration),
        .heading = heading,
        .kicker = kick,
        .touch_ball = true,
        .touch_robots = true,
        .let_go = true};
}

float heading_to_kick(const SkillInput *in, Vec2 target, Kicker kick)
{
    /* A firm dribbler turns about the robot, and a weak one about the ball. */
    const bool firm = in->params->firm_dribbler;
    const Vec2 carried = firm ? in->robot->velocity : robot_mouth_velocity(in->robot);
    const Vec2 way =
        vec2_direction(firm ? in->robot->position : in->world->ball.state.position, target);
    return vec2_angle(kick_facing((Impact){carried, carried}, way, kick));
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
    const Vec2 mouth = robot_mouth_velocity(robot);
    const bool aimed =
        is_aimed(in, (Impact){held ? mouth : world->ball.state.velocity, mouth}, kick);
    const float heading = heading_to_kick(in, in->intent->target, kick);
    if (aimed && state->grip.since_ns && world->state_ns - state->grip.since_ns >= SETTLING_TAKES &&
        world->state_ns >= state->fires_until_ns) {
        state->fires_until_ns = world->state_ns + FIRING_TAKES;
        state->point = in->intent->target;
        state->kick = (Kicker){kick.speed, kick.chip, state->grip.closing_speed > CAUGHT_AT_SPEED};
    }
    if (world->state_ns < state->fires_until_ns) {
        state->kick_s = QUICKEST_KICK_S;
        return fire(in, heading_to_kick(in, state->point, state->kick), state->kick);
    }
    MotionRequest request =
        held ? turn_with_ball(in, heading_past(in, heading)) : collect(in, in->intent->target);
    if (held) {
        debug_reason(in->debug, in->id, "turning the ball to its target");
    }
    if (aimed && !in->params->firm_dribbler) {
        request.kicker.speed = kick.speed;
        request.kicker.chip = kick.chip;
    }
    const float turn = fabsf(angle_wrap(heading - (held ? robot->heading : request.heading)));
    state->kick_s = QUICKEST_KICK_S + 2 * sqrtf(turn / in->params->max_spin_acceleration) +
                    (held ? 0 : time_to_reach(robot, request.position, robot_limits(in->params)));
    return request;
}

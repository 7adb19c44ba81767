/* Get behind the ball, line up, and drive through it with the kicker armed. */
#include "libshared/physics/intercept.h"
#include "services/planner/skills/skill.h"

/* From the ball's centre to the robot's while it lines up. */
#define STAND_OFF 0.19f
/* The strike aims this far past contact, so that the robot meets the ball while moving. */
#define FOLLOW_THROUGH 0.06f
/* A ball that comes at the robot faster than this is stopped first. */
#define INCOMING_SPEED 0.6f
#define AIM_TOLERANCE 0.06f

enum {
    APPROACH,
    STRIKE
};

/* Whether the robot is in a wedge behind the ball, and facing along it. */
static bool is_lined_up(const RobotState *robot, Vec2 ball, Vec2 aim, float tolerance)
{
    const Vec2 to_ball = vec2_sub(ball, robot->position);
    const float behind = vec2_dot(to_ball, aim);
    const float wedge = tolerance * (0.02f + 0.3f * maxf(behind - BALL_AT_MOUTH, 0));
    return behind > ROBOT_FRONT - 0.03f && fabsf(vec2_cross(aim, to_ball)) < wedge &&
           fabsf(angle_wrap(robot->heading - vec2_angle(aim))) < tolerance * 0.25f;
}

static MotionRequest receive(const BallState *ball, Vec2 meet)
{
    const Vec2 flight = vec2_unit(ball->velocity);
    return (MotionRequest){.position = vec2_along(meet, flight, BALL_AT_MOUTH),
                           .heading = vec2_angle(flight) + PI,
                           .kicker.dribble = true,
                           .touch_ball = true};
}

static MotionRequest strike(const SkillInput *in, Vec2 meet, Vec2 aim)
{
    MotionRequest request = {.position = vec2_along(meet, aim, FOLLOW_THROUGH - BALL_AT_MOUTH),
                             .heading = vec2_angle(aim),
                             .kicker = {.chip = in->intent->kick.chip, .dribble = true},
                             .touch_ball = true,
                             .touch_robots = true};
    if (fabsf(angle_wrap(in->robot->heading - request.heading)) < AIM_TOLERANCE) {
        const float speed = in->intent->kick.speed;
        request.kicker.speed = speed > 0 ? speed : in->params->max_kick_speed;
    }
    return request;
}

MotionRequest kick_step(SkillState *state, const SkillInput *in)
{
    if (!in->world->ball.present) {
        return stand_step(state, in);
    }
    const BallState *ball = &in->world->ball.state;
    const Vec2 meet = intercept_earliest(in->world, in->robot, robot_limits(in->params)).point;
    debug_circle(in->debug, "interception", meet, 0.06f);
    if (vec2_dot(ball->velocity, vec2_direction(ball->position, in->robot->position)) >
        INCOMING_SPEED) {
        state->stage = APPROACH;
        debug_reason(in->debug, in->id, "stopping a ball that is coming at it");
        return receive(ball, meet);
    }
    const Vec2 aim = vec2_direction(meet, in->intent->target);
    state->stage =
        is_lined_up(in->robot, meet, aim, state->stage == STRIKE ? 2 : 1) ? STRIKE : APPROACH;
    debug_reason(in->debug, in->id,
                 state->stage == STRIKE ? "lined up, so striking" : "getting behind the ball");
    if (state->stage == STRIKE) {
        return strike(in, meet, aim);
    }
    return (MotionRequest){.position = vec2_along(meet, aim, -STAND_OFF),
                           .heading = vec2_angle(aim),
                           .touch_robots = vec2_distance(in->robot->position, meet) < 0.5f};
}

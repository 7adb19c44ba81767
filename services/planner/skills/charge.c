/* A differential robot cannot turn round the ball, so it gets behind it and drives through. */
#include "services/planner/skills/handling.h"

#define RUN_UP 0.26f
#define FOLLOW_THROUGH 0.15f
/* How far off its aim the robot sets out; twice that and it gives up. */
#define CONE 0.25f
/* With a rival this near the ball, any way upfield will do. */
#define CONTESTED 0.25f
#define LONGEST_LEAD_S 0.5f

enum {
    GET_BEHIND,
    CHARGE
};

MotionRequest charge_step(SkillState *state, const SkillInput *in)
{
    const WorldFrame *world = in->world;
    const RobotState *robot = in->robot;
    const bool restart = world->game.phase != PHASE_PLAY;
    const float lead_s =
        minf(vec2_distance(robot->position, world->ball.state.position) / in->params->max_speed,
             LONGEST_LEAD_S);
    const Vec2 ball = ball_after(world->ball.state, &world->ball_model, lead_s).position;
    const Vec2 aim = vec2_direction(ball, in->intent->target);
    const Vec2 bearing = vec2_direction(robot->position, ball);
    const RobotState *rival = nearest_opponent(world, ball);
    const bool contested =
        !restart && rival && vec2_distance(rival->position, ball) < CONTESTED && bearing.x > 0;
    const bool aimed = fabsf(vec2_turn(aim, bearing)) < (state->stage == CHARGE ? 2 * CONE : CONE);
    /* The rules let a restart's taker near the ball only while it faces it. */
    const bool facing =
        fabsf(robot_local(robot, ball).y) < MOUTH_HALF_WIDTH && robot_local(robot, ball).x > 0;
    state->stage = contested || aimed ? CHARGE : GET_BEHIND;
    MotionRequest request = {.position = vec2_along(ball, aim, -RUN_UP),
                             .heading = vec2_angle(bearing)};
    if (state->stage == CHARGE && restart && !facing) {
        request.position = stopping_point(in);
    } else if (state->stage == CHARGE) {
        request.position = vec2_along(ball, bearing, restart ? 0 : FOLLOW_THROUGH);
        request.kicker = intended_kick(in);
        request.touch_ball = request.touch_robots = true;
    }
    debug_reason(in->debug, in->id,
                 state->stage == CHARGE ? "driving through the ball" : "getting behind the ball");
    state->kick_s = time_to_reach(robot, request.position, robot_limits(in->params)) +
                    (state->stage == CHARGE ? 0 : 0.6f);
    return request;
}

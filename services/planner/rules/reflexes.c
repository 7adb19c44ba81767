/* What a robot does without being asked. */
#include "services/planner/rules/rule.h"

/* A kicker is armed this far, and this long, before the ball can reach it. */
#define ARMING_DISTANCE 0.15f
#define ARMING_S 0.15f
#define IN_CONTACT (2 * ROBOT_RADIUS + 0.012f)
#define FOLLOWING_S 0.03f
#define PUSHING_SPEED 0.12f
#define BACKING_DISTANCE 0.1f

void dribble_on_contact(Ruling *ruling)
{
    MotionRequest *request = ruling->request;
    request->kicker.dribble |=
        ruling->world->ours[ruling->id].has_ball && request->touch_ball && !request->let_go;
}

void kick_only_the_ball(Ruling *ruling)
{
    const Robot *robot = &ruling->world->ours[ruling->id];
    const Ball *ball = &ruling->world->ball;
    Kicker *kicker = &ruling->request->kicker;
    if (kicker->speed == 0 || robot->has_ball) {
        return;
    }
    const float reach =
        ARMING_DISTANCE + ARMING_S * vec2_distance(ball->state.velocity, robot->state.velocity);
    if (!ball->present || vec2_distance(robot_mouth(&robot->state), ball->state.position) > reach) {
        kicker->speed = 0;
    }
}

/* A robot that holds its ground does not back off, unless it is the one that is pushing. */
void back_off(Ruling *ruling)
{
    const WorldFrame *world = ruling->world;
    const RobotState *robot = &world->ours[ruling->id].state;
    const float reach = IN_CONTACT + FOLLOWING_S * vec2_length(robot->velocity);
    for (const Robot *other = world->theirs; other < world->theirs + MAX_ROBOTS; other++) {
        const Vec2 apart = vec2_sub(other->state.position, robot->position);
        if (!other->present || vec2_dot(apart, apart) > square(reach) ||
            vec2_dot(apart, vec2_sub(ruling->course->target, robot->position)) <= 0) {
            continue;
        }
        const float towards = vec2_dot(vec2_unit(apart), robot->velocity);
        if (vec2_length(apart) < IN_CONTACT + FOLLOWING_S * maxf(towards, 0) &&
            (!ruling->request->touch_robots || towards > PUSHING_SPEED)) {
            ruling_move_target(
                ruling, vec2_towards(robot->position, other->state.position, -BACKING_DISTANCE),
                CORRECTION_BACKING_OFF);
            ruling->course->arrival_s = 0;
        }
    }
}

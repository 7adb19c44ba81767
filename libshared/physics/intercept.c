#include "libshared/physics/intercept.h"

#include "libshared/league/field.h"
#include "libshared/physics/kicks.h"

#define STEP_S 0.1f
/* A ball is being run with if it will be this near an opponent after this long. */
#define AT_THEIR_FEET 0.4f
#define CATCHING_UP_S 0.3f
#define PASS_SPEED 1.0f
/* An opponent is taken to meet a pass that comes this near, and this much nearer each second. */
#define PASS_REACH 0.25f
#define PASS_REACH_GROWTH 0.6f
#define RESTING_SPEED 0.05f
#define RUNNING_STEP_S 0.04f
#define LONGEST_RUN_S 0.9f
/* Of acceleration times time squared; a half is flat out. */
#define RUNNING_EFFORT 0.4f
/* Less than the half that would keep level at a steady speed, since the opponent will brake too. */
#define CHASER_BRAKING 0.36f
#define CHASER_LAG_S 0.077f
/* A receiver is taken to run on for this long. With none, the threat is the ball after this long:
 * one that may be being run with, and a faster one. */
#define RECEIVER_LEAD_S 0.2f
#define SLOW_BALL_LEAD_S 0.25f
#define FAST_BALL_LEAD_S 0.1f

constexpr int MOST_STEPS = 60;
constexpr int REFINEMENTS = 3;
/* Good to a few milliseconds. */
constexpr int ESTIMATE_ROUNDS = 3;

float time_to_reach(const RobotState *robot, Vec2 point, Limits limits)
{
    return move_duration(
        move_narrowed(vec2_sub(point, robot->position), robot->velocity, limits, ESTIMATE_ROUNDS));
}

/* Touching the ball is enough: the robot's centre need not get there. */
static float time_to_touch(const RobotState *robot, Vec2 ball, Limits limits)
{
    const Vec2 short_of = vec2_limit(vec2_sub(robot->position, ball), BALL_AT_MOUTH);
    return time_to_reach(robot, vec2_add(ball, short_of), limits);
}

static bool in_time(const RobotState *robot, Vec2 ball, Limits limits, float time_s)
{
    /* The bound spares the solver most of the hopeless cases. */
    const float speed = vec2_length(robot->velocity);
    const float reach = time_s * minf(maxf(limits.speed, speed), limits.acceleration * time_s / 2);
    return time_s > 0 && vec2_distance(robot->position, ball) - BALL_AT_MOUTH <= reach &&
           time_to_touch(robot, ball, limits) <= time_s;
}

static Intercept ball_at(const WorldFrame *world, float time_s)
{
    return (Intercept){ball_after(world->ball.state, &world->ball_model, time_s).position, time_s};
}

static Intercept refine(const WorldFrame *world, const RobotState *robot, Limits limits,
                        Intercept meet, float spare_s)
{
    float step_s = STEP_S;
    for (int i = 0; i < REFINEMENTS; i++) {
        step_s /= 2;
        const Intercept sooner = ball_at(world, meet.time_s - step_s);
        if (in_time(robot, sooner.point, limits, sooner.time_s - spare_s)) {
            meet = sooner;
        }
    }
    return meet;
}

Intercept intercept_with_spare(const WorldFrame *world, const RobotState *robot, Limits limits,
                               float spare_s)
{
    const Vec2 lines = world->field.half_size;
    BallState ball = world->ball.state;
    for (int step = 1; step <= MOST_STEPS && vec2_length(ball.velocity) > RESTING_SPEED; step++) {
        const BallState next = ball_after(ball, &world->ball_model, STEP_S);
        if (fabsf(next.position.x) > lines.x || fabsf(next.position.y) > lines.y) {
            break;
        }
        ball = next;
        const Intercept meet = {ball.position, (float)step * STEP_S};
        if (ball.height < ROBOT_HEIGHT &&
            in_time(robot, meet.point, limits, meet.time_s - spare_s)) {
            return refine(world, robot, limits, meet, spare_s);
        }
    }
    return (Intercept){ball.position, time_to_touch(robot, ball.position, limits)};
}

Intercept intercept_earliest(const WorldFrame *world, const RobotState *robot, Limits limits)
{
    return intercept_with_spare(world, robot, limits, 0);
}

Intercept intercept_on_the_run(const WorldFrame *world, const RobotState *robot, Limits limits,
                               float latest_s)
{
    BallState ball = world->ball.state;
    for (int step = 1; (float)step * RUNNING_STEP_S < minf(latest_s, LONGEST_RUN_S) &&
                       vec2_length(ball.velocity) > 2 * PASS_SPEED;
         step++) {
        const float time_s = (float)step * RUNNING_STEP_S;
        ball = ball_after(ball, &world->ball_model, RUNNING_STEP_S);
        const Vec2 drifted = vec2_along(robot->position, robot->velocity, time_s);
        if (ball.height < ROBOT_HEIGHT / 2 && field_contains(&world->field, ball.position, 0) &&
            vec2_distance(drifted, ball.position) <
                RUNNING_EFFORT * limits.acceleration * square(time_s) + BALL_AT_MOUTH) {
            return (Intercept){ball.position, time_s};
        }
    }
    return (Intercept){.time_s = INFINITY};
}

Vec2 chasing_lead(const RobotState *opponent, Limits limits)
{
    const float braking_s = vec2_length(opponent->velocity) / limits.acceleration;
    return vec2_scale(opponent->velocity, CHASER_LAG_S + CHASER_BRAKING * braking_s);
}

bool ball_is_driven(const WorldFrame *world)
{
    const BallState *ball = &world->ball.state;
    bool driven = false;
    for (const Robot *robot = world->theirs; robot < world->theirs + MAX_ROBOTS; robot++) {
        const Vec2 gap = vec2_along(vec2_sub(ball->position, robot->state.position),
                                    vec2_sub(ball->velocity, robot->state.velocity), CATCHING_UP_S);
        driven |= robot->present && vec2_length(gap) < AT_THEIR_FEET &&
                  vec2_distance(ball->position, robot->state.position) < 2 * AT_THEIR_FEET;
    }
    return driven;
}

Intercept ball_threat(const WorldFrame *world)
{
    const BallState *ball = &world->ball.state;
    const Vec2 way = vec2_unit(ball->velocity);
    Intercept threat = {ball->position, INFINITY};
    for (const Robot *robot = world->theirs;
         vec2_length(ball->velocity) > PASS_SPEED && robot < world->theirs + MAX_ROBOTS; robot++) {
        const Vec2 offset =
            vec2_sub(vec2_along(robot->state.position, robot->state.velocity, RECEIVER_LEAD_S),
                     ball->position);
        const float along = vec2_dot(offset, way) - BALL_AT_MOUTH;
        const float time_s =
            robot->present && along > 0 ? ball_time_to(ball, &world->ball_model, along) : INFINITY;
        if (time_s < threat.time_s &&
            fabsf(vec2_cross(way, offset)) < PASS_REACH + PASS_REACH_GROWTH * minf(time_s, 1) &&
            ball_after(*ball, &world->ball_model, time_s).height < ROBOT_HEIGHT) {
            threat = (Intercept){vec2_along(ball->position, way, along), time_s};
        }
    }
    const bool slow = vec2_length(ball->velocity) < CARRIED_SPEED;
    return isinf(threat.time_s) ? ball_at(world, slow ? SLOW_BALL_LEAD_S : FAST_BALL_LEAD_S)
                                : threat;
}

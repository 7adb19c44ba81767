#include "libshared/physics/intercept.h"

#define STEP_S 0.1f
#define RESTING_SPEED 0.05f

enum {
    MOST_STEPS = 60,
    REFINEMENTS = 3
};

float time_to_reach(const RobotState *robot, Vec2 point, Limits limits)
{
    return move_duration(move_solve(vec2_sub(point, robot->position), robot->velocity, limits));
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
    return vec2_distance(robot->position, ball) - BALL_AT_MOUTH <= reach &&
           time_to_touch(robot, ball, limits) <= time_s;
}

static Intercept ball_at(const WorldFrame *world, float time_s)
{
    return (Intercept){ball_after(world->ball.state, &world->ball_model, time_s).position, time_s};
}

static Intercept refine(const WorldFrame *world, const RobotState *robot, Limits limits,
                        Intercept meet)
{
    float step_s = STEP_S;
    for (int i = 0; i < REFINEMENTS; i++) {
        step_s /= 2;
        const Intercept sooner = ball_at(world, meet.time_s - step_s);
        if (in_time(robot, sooner.point, limits, sooner.time_s)) {
            meet = sooner;
        }
    }
    return meet;
}

Intercept intercept_earliest(const WorldFrame *world, const RobotState *robot, Limits limits)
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
        if (ball.height < ROBOT_HEIGHT && in_time(robot, meet.point, limits, meet.time_s)) {
            return refine(world, robot, limits, meet);
        }
    }
    return (Intercept){ball.position, time_to_touch(robot, ball.position, limits)};
}

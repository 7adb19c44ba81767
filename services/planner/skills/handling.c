#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/physics/trajectory.h"

/* A slower ball is fetched wherever it goes; one faster than CHASED is not caught from behind. */
#define ROLLING 0.5f
#define CHASED 1.8f
/* Within this gap the robot steers by the ball's velocity, and meets it at TOUCH_SPEED. */
#define CLOSE 0.5f
#define TOUCH_SPEED 0.35f
#define FIRM_TOUCH_SPEED 0.8f
#define SPARE_S 0.12f
/* Chasing the estimate in the last moments only adds its noise. */
#define HOLD_S 0.45f
#define LONGEST_DRIFT_S 1.2f
#define LATE_S 0.12f
/* Nearer than this, the world may show the ball as it will be after the contact. */
#define TOO_NEAR_TO_TELL 0.15f
/* A sensor that has not felt a held ball by then is taken for dead. */
#define SENSOR_PATIENCE (500 * MILLISECOND)

bool holds_ball(const SkillInput *in)
{
    const Robot *robot = &in->world->ours[in->id];
    const BallState *ball = &in->world->ball.state;
    return robot_holds(&robot->state, ball->position, robot->has_ball ? HELD_BALL_SLACK : 0.012f) &&
           vec2_distance(ball->velocity, robot->state.velocity) < 1 && ball->height < BALL_RADIUS;
}

bool grips_ball(const SkillInput *in)
{
    const Robot *robot = &in->world->ours[in->id];
    return in->params->firm_dribbler && holds_ball(in) && (robot->has_ball || !robot->has_sensor);
}

Grip grip_after(Grip grip, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const Nanos now = in->world->state_ns;
    const bool seen = in->params->firm_dribbler && holds_ball(in);
    const Nanos seen_ns = !seen ? 0 : grip.seen_ns ? grip.seen_ns : now;
    if (grips_ball(in) || (seen && now - seen_ns > SENSOR_PATIENCE)) {
        return (Grip){grip.since_ns ? grip.since_ns : now, grip.closing_speed, seen_ns};
    }
    const bool on_its_way = vec2_distance(ball->position, in->robot->position) > TOO_NEAR_TO_TELL;
    return (Grip){
        0, on_its_way ? vec2_distance(ball->velocity, in->robot->velocity) : grip.closing_speed,
        seen_ns};
}

Vec2 stopping_point(const SkillInput *in)
{
    return motion_stop((Motion){in->robot->position, in->robot->velocity},
                       in->params->max_acceleration);
}

Intercept ball_passing(const SkillInput *in, Vec2 point)
{
    const BallState *ball = &in->world->ball.state;
    const Vec2 way = vec2_unit(ball->velocity);
    const float along = vec2_dot(vec2_sub(point, ball->position), way);
    return (Intercept){vec2_along(ball->position, way, along),
                       along < -BALL_RADIUS
                           ? INFINITY
                           : ball_time_to(ball, &in->world->ball_model, maxf(along, 0))};
}

bool can_reach(const SkillInput *in, Vec2 place, float time_s)
{
    return isfinite(time_s) &&
           time_to_reach(in->robot, place, robot_limits(in->params)) < time_s * 1.3f + LATE_S;
}

bool find_crossing(const SkillInput *in, Vec2 facing, Intercept *meet)
{
    const Vec2 mouth = vec2_along(in->robot->position, facing, BALL_AT_MOUTH);
    Vec2 drifted = mouth;
    for (int i = 0; i < 3; i++) {
        *meet = ball_passing(in, drifted);
        drifted = vec2_along(mouth, in->robot->velocity, minf(meet->time_s, LONGEST_DRIFT_S));
    }
    return meet->time_s < LONGEST_DRIFT_S && field_contains(&in->world->field, meet->point, 0) &&
           vec2_distance(drifted, meet->point) <
               in->params->max_acceleration * square(meet->time_s) / 2 + ROBOT_RADIUS &&
           ball_after(in->world->ball.state, &in->world->ball_model, meet->time_s).height <
               ROBOT_HEIGHT;
}

MotionRequest be_there(const SkillInput *in, Vec2 place, float heading, float time_s)
{
    const bool late = time_to_reach(in->robot, place, robot_limits(in->params)) > time_s + LATE_S &&
                      vec2_distance(place, in->robot->position) > 0.03f;
    return (MotionRequest){.position = place,
                           .arrival_ns =
                               late ? in->world->state_ns + nanos(maxf(time_s, 0.01f)) : 0,
                           .heading = heading,
                           .touch_ball = true,
                           .touch_robots = true};
}

MotionRequest meet_ball(const SkillInput *in, Intercept meet, Vec2 facing)
{
    debug_circle(in->debug, "interception", meet.point, 0.06f);
    MotionRequest request =
        be_there(in, vec2_along(meet.point, facing, -in->params->front - BALL_RADIUS),
                 vec2_angle(facing), meet.time_s);
    request.kicker.dribble = meet.time_s < 1;
    return request;
}

/* Moves with the ball, closes on it, and curves round behind it on the way. */
static MotionRequest close_in(const SkillInput *in, Vec2 aim, float gap)
{
    const BallState *ball = &in->world->ball.state;
    const RobotState *robot = in->robot;
    const float most = in->params->max_acceleration;
    const Vec2 way = vec2_direction(robot->position, ball->position);
    const float askew = fabsf(angle_wrap(robot->heading - vec2_angle(way)));
    const float room = gap - 0.08f * ramp(askew, 0.25f, 0.7f);
    const float touch = in->params->firm_dribbler ? FIRM_TOUCH_SPEED : TOUCH_SPEED;
    const float closing = room > 0
                              ? sqrtf(square(touch) * ramp(askew, 0.5f, 0.25f) + 1.3f * most * room)
                              : touch * ramp(askew, 0.3f, 0.2f) + 4 * room;
    const RobotState *rival = nearest_opponent(in->world, ball->position);
    const float leisure =
        rival ? ramp(vec2_distance(rival->position, ball->position), 0.4f, 1.0f) : 1;
    const float curve = -clampf(vec2_turn(way, vec2_sub(aim, ball->position)), -1, 1) * leisure *
                        ramp(gap, 0.05f, 0.4f) * 0.6f;
    const Vec2 velocity =
        vec2_limit(vec2_along(vec2_along(ball->velocity, way, closing), vec2_left(way), curve),
                   in->params->max_speed);
    const Vec2 ahead = vec2_along(vec2_sub(ball->position, robot->position),
                                  vec2_sub(ball->velocity, robot->velocity), minf(gap, 0.05f));
    return (MotionRequest){.position = motion_stop((Motion){robot->position, velocity}, most),
                           .heading = vec2_angle(ahead),
                           .kicker.dribble = true,
                           .touch_ball = true,
                           .touch_robots = true};
}

MotionRequest collect(const SkillInput *in, Vec2 aim)
{
    const BallState *ball = &in->world->ball.state;
    const Limits limits = robot_limits(in->params);
    const float speed = vec2_length(ball->velocity);
    const Vec2 back = vec2_scale(vec2_unit(ball->velocity), -1);
    const float gap = vec2_distance(in->robot->position, ball->position) - BALL_AT_MOUTH;
    const bool behind = vec2_dot(vec2_direction(ball->position, in->robot->position), back) > -0.4f;
    if (speed > ROLLING && !behind) {
        const Intercept passing =
            ball_passing(in, vec2_along(stopping_point(in), back, BALL_AT_MOUTH));
        if (passing.time_s < HOLD_S &&
            can_reach(in, vec2_along(passing.point, back, -BALL_AT_MOUTH), passing.time_s)) {
            debug_reason(in->debug, in->id, "stopping a ball that is coming at it");
            return meet_ball(in, passing, back);
        }
    }
    if (gap < CLOSE && (speed < ROLLING || (behind && speed < CHASED))) {
        debug_reason(in->debug, in->id, "closing on the ball");
        return close_in(in, aim, gap);
    }
    const Intercept meet = intercept_with_spare(in->world, in->robot, limits,
                                                speed > ROLLING && !behind ? SPARE_S : 0);
    Intercept crossing;
    if (speed > CHASED && !behind && find_crossing(in, back, &crossing) &&
        crossing.time_s + HOLD_S < meet.time_s) {
        debug_reason(in->debug, in->id, "cutting across the ball's path");
        return meet_ball(in, crossing, back);
    }
    debug_reason(in->debug, in->id, "running to meet the ball");
    if (speed > ROLLING && (!behind || speed > CHASED)) {
        MotionRequest request = meet_ball(in, meet, back);
        request.arrival_ns = 0;
        /* It is overtaking the ball. */
        request.touch_ball = !behind;
        return request;
    }
    const Vec2 way = vec2_unit(vec2_along(vec2_direction(in->robot->position, meet.point),
                                          vec2_direction(meet.point, aim), 0.7f));
    return (MotionRequest){.position = vec2_along(meet.point, way, -BALL_AT_MOUTH),
                           .heading = vec2_angle(way),
                           .touch_ball = true,
                           .touch_robots = gap < 1};
}

Kicker intended_kick(const SkillInput *in)
{
    const Kicker kick = in->intent->kick;
    return (Kicker){kick.speed > 0 ? minf(kick.speed, in->params->max_kick_speed)
                                   : in->params->max_kick_speed,
                    kick.chip};
}

const RobotState *nearest_opponent(const WorldFrame *world, Vec2 point)
{
    const RobotState *nearest = NULL;
    float least = INFINITY;
    for (const Robot *robot = world->theirs; robot < world->theirs + MAX_ROBOTS; robot++) {
        const float distance = vec2_distance(robot->state.position, point);
        if (robot->present && distance < least) {
            least = distance;
            nearest = &robot->state;
        }
    }
    return nearest;
}

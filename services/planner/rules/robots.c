/* Contact with opponents. */
#include "services/planner/rules/rule.h"

/* Below this speed a robot cannot be to blame for a crash. */
#define BLAMELESS 0.6f
#define REACTION_S 0.1f
/* An opponent's acceleration is taken to go on, as if it had this much more of it already. */
#define SWERVE_S 0.25f
/* How hard it may swerve in some other way. */
#define SURPRISE 3.0f
/* The share of that which is allowed for by a robot that holds its ground at the ball, and by one
 * that is not contesting the ball: it may not touch it, or is farther from it than this. */
#define BOLDNESS 0.3f
#define AWAY_FROM_BALL 0.8f
#define CONTESTING 2.0f
/* The rules' limit is 1.5 m/s. */
#define SAFE_CLOSING 1.2f

constexpr int BRAKING_SAMPLES = 6;

static Vec2 expected_velocity(const Robot *robot)
{
    return vec2_along(robot->state.velocity, robot->acceleration, SWERVE_S);
}

/* A robot that contests the ball, or guards the goal, takes more risk. */
static float wariness(const Ruling *ruling)
{
    return ruling->request->touch_robots && ruling->world->game.phase == PHASE_PLAY ? BOLDNESS : 1;
}

/* Only the ball is worth the risk of a crash. */
static float surprise_allowed_for(const Ruling *ruling)
{
    const float away =
        vec2_distance(ruling->course->start.position, ruling->world->ball.state.position);
    return SURPRISE *
           (ruling->request->touch_ball && away < CONTESTING ? wariness(ruling) : AWAY_FROM_BALL);
}

void keep_from_opponents(Ruling *ruling)
{
    Discs *discs = &ruling->course->discs;
    for (const Robot *other = ruling->world->theirs; other < ruling->world->theirs + MAX_ROBOTS;
         other++) {
        if (other->present) {
            ruling_add_disc(ruling, other->state.position, expected_velocity(other), ROBOT_RADIUS,
                            CORRECTION_OCCUPIED);
            discs->growth[discs->count - 1] = wariness(ruling) * ruling->params->planner.caution;
        }
    }
}

/* Whether an opponent could be met at speed, were the robot to brake straight after this step. */
static bool could_be_hit(const Course *course, const Robot *other, float speed, float surprise)
{
    const Vec2 apart = vec2_sub(other->state.position, course->start.position);
    const float braking = course->limits.acceleration;
    const float span_s = (speed - BLAMELESS) / braking + REACTION_S;
    if (vec2_dot(apart, apart) >
        square(span_s * (speed + vec2_length(other->state.velocity)) + 0.5f)) {
        return false;
    }
    const Vec2 way = vec2_scale(course->start.velocity, 1 / speed);
    for (int i = 1; i <= BRAKING_SAMPLES; i++) {
        const float t = span_s * (float)i / BRAKING_SAMPLES;
        const float slowed_s = maxf(t - REACTION_S, 0);
        const Vec2 gap = vec2_along(vec2_along(apart, expected_velocity(other), t), way,
                                    braking * square(slowed_s) / 2 - speed * t);
        const float closing =
            speed - braking * slowed_s - vec2_dot(expected_velocity(other), way) + 2 * surprise * t;
        if (closing > SAFE_CLOSING && vec2_dot(gap, way) > 0 &&
            vec2_length(gap) < 2 * ROBOT_RADIUS + surprise * square(t) / 2) {
            return true;
        }
    }
    return false;
}

void limit_crash_speed(Ruling *ruling)
{
    const float speed = vec2_length(ruling->course->start.velocity);
    const float surprise = surprise_allowed_for(ruling);
    for (const Robot *other = ruling->world->theirs;
         speed > BLAMELESS && other < ruling->world->theirs + MAX_ROBOTS; other++) {
        if (other->present && could_be_hit(ruling->course, other, speed, surprise)) {
            ruling_limit_speed(ruling, maxf(speed - 1, BLAMELESS), CORRECTION_CRASH_SPEED);
            return;
        }
    }
}

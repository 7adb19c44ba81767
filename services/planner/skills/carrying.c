/* Moving with the ball on the dribbler. A dribbler draws the ball in, but can hardly drag it
 * sideways, so the robot turns round the ball and pushes it only straight ahead. */
#include "services/planner/skills/handling.h"

#include "libshared/physics/trajectory.h"

/* Going round the ball any faster would take all the robot's acceleration. */
#define ORBIT_SPIN 4.5f
/* The velocity asked for is the one wanted this much later. */
#define LEAD_S 0.05f
/* Until the sensor fires, the ball may be a few millimetres farther than it looks. */
#define PRESSING_SPEED 0.12f
#define VISIBLE_GAP 0.005f
/* Sideways speed for each metre that the ball is off the middle of the mouth. */
#define CENTRING 6.0f
/* Share of a loose ball's speed that the robot keeps up with. */
#define FOLLOWING 0.5f
/* Braking gently from this speed would take more than may be dribbled. */
#define TOO_FAST_TO_KEEP 1.5f
#define CARRYING_ACCELERATION 2.0f
#define CARRYING_BRAKING 1.3f
/* How hard the ball's path may bend. */
#define SWERVE 0.4f

static float forward_speed(const RobotState *robot)
{
    return vec2_dot(robot->velocity, vec2_polar(robot->heading, 1));
}

/* The spin that the robot will have a moment from now. */
static float coming_spin(const SkillInput *in, float heading, float most_spin)
{
    const float spin = in->robot->spin;
    const float change = in->params->max_spin_acceleration * LEAD_S;
    const float turn = angle_wrap(heading - in->robot->heading) - spin * LEAD_S / 2;
    const float wanted = copysignf(
        minf(most_spin, sqrtf(2 * in->params->max_spin_acceleration * fabsf(turn))), turn);
    return spin + clampf(wanted - spin, -change, change) *
                      ramp(fabsf(turn) + fabsf(spin) * LEAD_S, 0, 0.1f);
}

/* Has the mouth move straight ahead at this speed, while the robot turns. */
static MotionRequest steer_mouth(const SkillInput *in, float heading, float speed)
{
    const RobotState *robot = in->robot;
    const Robot *seen = &in->world->ours[in->id];
    const BallState *ball = &in->world->ball.state;
    const float moving = forward_speed(robot);
    const float most_spin = minf(
        minf(in->params->max_spin, ORBIT_SPIN),
        maxf(ORBIT_SPIN * ramp(fabsf(moving), 0.8f, 0.3f), SWERVE / maxf(fabsf(moving), 0.1f)));
    const float rolling = vec2_dot(ball->velocity, vec2_polar(robot->heading, 1));
    const Vec2 offset = robot_local(&seen->state, ball->position);
    const bool loose = seen->has_sensor ? !seen->has_ball
                                        : offset.x > BALL_AT_MOUTH + VISIBLE_GAP ||
                                              in->intent->skill == SKILL_KICK;
    const Vec2 local = {loose ? maxf(speed, rolling * FOLLOWING) + PRESSING_SPEED : speed,
                        CENTRING * offset.y - coming_spin(in, heading, most_spin) * BALL_AT_MOUTH};
    const Vec2 velocity = vec2_rotate(local, robot->heading + robot->spin * LEAD_S);
    const bool gentle = maxf(speed, moving) > 0.25f && (speed > 0 || moving < TOO_FAST_TO_KEEP);
    const float acceleration =
        minf(gentle ? CARRYING_ACCELERATION : INFINITY, in->params->max_acceleration);
    return (MotionRequest){.position =
                               motion_stop((Motion){robot->position, velocity}, acceleration),
                           .heading = heading,
                           .max_acceleration = acceleration,
                           .max_spin = most_spin,
                           .kicker.dribble = true,
                           .touch_ball = true,
                           .touch_robots = true};
}

MotionRequest move_with_ball(Vec2 place, float heading)
{
    return (MotionRequest){place, .heading = heading, .kicker.dribble = true, .touch_ball = true,
                           .touch_robots = true};
}

MotionRequest turn_with_ball(const SkillInput *in, float heading)
{
    return grips_ball(in) ? move_with_ball(stopping_point(in), heading)
                          : steer_mouth(in, heading, 0);
}

MotionRequest carry_ball(const SkillInput *in, Vec2 target, float speed)
{
    const Vec2 left = vec2_sub(robot_local(in->robot, target), vec2(BALL_AT_MOUTH, 0));
    const bool near = vec2_length(left) < BALL_AT_MOUTH && fabsf(left.y) < MOUTH_HALF_WIDTH;
    const float turn = near ? 0 : vec2_angle(left);
    const float stoppable = minf(sqrtf(2 * CARRYING_BRAKING * maxf(left.x, 0)), CENTRING * left.x);
    return steer_mouth(in, in->robot->heading + turn,
                       minf(speed, stoppable) * ramp(fabsf(turn), 0.35f, 0.15f));
}

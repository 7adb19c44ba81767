/* Drive at a given speed and spin, for a strategy that is its own control law. */
#include "services/planner/skills/skill.h"

/* A dribbler drags the ball sideways no harder than this, in m/s². */
#define CARRYING_GRIP 0.33f
#define CARRYING_SPIN 1.8f
#define CARRYING_SPIN_ACCELERATION 1.3f
#define LEAD_S 0.4f

static Pace eased_pace(const SkillInput *in)
{
    Pace pace = in->intent->pace;
    const float speed = vec2_length(in->robot->velocity);
    if (in->world->ours[in->id].has_ball) {
        pace.spin = clampf(pace.spin, -CARRYING_SPIN, CARRYING_SPIN);
        pace.speed = minf(pace.speed, CARRYING_GRIP / (fabsf(pace.spin) + 1e-3f));
        pace.spin = copysignf(minf(fabsf(pace.spin), CARRYING_GRIP / (speed + 1e-3f)), pace.spin);
    }
    return pace;
}

/* A differential robot with its own eyes takes the pace itself. Any other makes for where that
 * would bring it, so that the rules can bend the request. */
MotionRequest steer_step(SkillState *state, const SkillInput *in)
{
    const RobotState *robot = in->robot;
    const Pace pace = state->pace = eased_pace(in);
    const float speed = clampf(pace.speed, -in->params->max_speed, in->params->max_speed);
    const float turn = clampf(pace.spin * LEAD_S, -PI / 2, PI / 2);
    const float reach = speed * (LEAD_S + fabsf(speed) / in->params->max_acceleration);
    return (MotionRequest){
        .position = vec2_add(robot->position, vec2_polar(robot->heading + turn / 2, reach)),
        .heading = robot->heading + turn,
        .max_speed = fabsf(speed),
        .max_spin = fabsf(pace.spin),
        .max_spin_acceleration = in->world->ours[in->id].has_ball ? CARRYING_SPIN_ACCELERATION : 0,
        .kicker = in->intent->kick,
        .touch_ball = true};
}

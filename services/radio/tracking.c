#include "services/radio/tracking.h"

#include "libshared/physics/trajectory.h"
#include "services/radio/controller.h"

/* A command holds until the next, so it is worked out for the middle of that time. */
#define HALF_HOLD_S 0.004f
/* Feedback may add this much to the planned speed, however large the error. */
#define MOST_CORRECTION 0.5f
#define SIDE_GAIN 9.0f

static Gains gains_for_position(const RadioParams *radio)
{
    return (Gains){radio->position_gain, radio->integral_gain, radio->damping_gain,
                   .large_error = 0.05f, .large_rate = 0.6f,   .most_learned = 0.15f};
}

static Gains gains_for_heading(const RadioParams *radio)
{
    return (Gains){radio->heading_gain, radio->integral_gain / 2, 0,
                   .large_error = 0.3f, .large_rate = 4,          .most_learned = 0.3f};
}

RobotState tracking_step(Trim *trim, const RobotPlan *plan, float plan_s,
                         const RobotState *estimate, const Params *params, Drive drive,
                         float step_s)
{
    const Control control = params->radio.controller;
    const Gains along = gains_for_position(&params->radio);
    const Gains round = gains_for_heading(&params->radio);
    const RobotState reference = plan_reference(plan, plan_s);
    const RobotState ahead = plan_reference(plan, plan_s + HALF_HOLD_S);
    const Vec2 error = vec2_sub(reference.position, estimate->position);
    const Vec2 rate = vec2_sub(reference.velocity, estimate->velocity);
    const Vec2 pull = {
        controller_step(control, &along, &trim->velocity.x, error.x, rate.x, step_s),
        controller_step(control, &along, &trim->velocity.y, error.y, rate.y, step_s)};
    const float twist = controller_step(control, &round, &trim->spin,
                                        angle_wrap(reference.heading - estimate->heading),
                                        reference.spin - estimate->spin, step_s);
    RobotState wanted = {estimate->position,
                         vec2_add(ahead.velocity, vec2_limit(pull, MOST_CORRECTION)),
                         .spin = ahead.spin + twist};
    if (drive == DRIVE_DIFFERENTIAL) {
        /* Kanayama's law: an error to the side is steered out, the faster the robot goes the
         * harder. */
        const Vec2 forward = vec2_polar(estimate->heading, 1);
        wanted.spin += SIDE_GAIN * vec2_dot(forward, ahead.velocity) * vec2_cross(forward, error);
    }
    wanted.spin = clampf(wanted.spin, -params->robot.max_spin, params->robot.max_spin);
    wanted.heading = estimate->heading + wanted.spin * HALF_HOLD_S;
    if (drive == DRIVE_DIFFERENTIAL) {
        const Vec2 forward = vec2_polar(wanted.heading, 1);
        wanted.velocity = vec2_scale(forward, vec2_dot(forward, wanted.velocity));
    }
    return wanted;
}

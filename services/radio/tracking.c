#include "services/radio/tracking.h"

#include "libshared/physics/trajectory.h"

/* A command holds until the next, so it is worked out for the middle of that time. */
#define HALF_HOLD_S 0.004f
/* Feedback may add this much to the planned speed, however large the error. */
#define MOST_CORRECTION 0.5f

RobotState tracking_step(const RobotPlan *plan, float plan_s, const RobotState *estimate,
                         const Params *params)
{
    const RobotState reference = plan_reference(plan, plan_s);
    const RobotState ahead = plan_reference(plan, plan_s + HALF_HOLD_S);
    const Vec2 pull =
        vec2_scale(vec2_sub(reference.position, estimate->position), params->radio.position_gain);
    const float twist =
        angle_wrap(reference.heading - estimate->heading) * params->radio.heading_gain;
    const float spin = clampf(ahead.spin + twist, -params->robot.max_spin, params->robot.max_spin);
    return (RobotState){.position = estimate->position,
                        .velocity = vec2_add(ahead.velocity, vec2_limit(pull, MOST_CORRECTION)),
                        .heading = estimate->heading + spin * HALF_HOLD_S,
                        .spin = spin};
}

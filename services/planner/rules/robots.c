/* Contact with opponents. */
#include "services/planner/rules/rule.h"

/* The rules' limit is 1.5 m/s. */
#define SAFE_CLOSING 1.1f
#define SLOWEST_LIMIT 0.8f
#define REACTION_S 0.1f
#define NEAR_MISS (2 * ROBOT_RADIUS + 0.06f)

void keep_from_opponents(Ruling *ruling)
{
    Discs *discs = &ruling->course->discs;
    for (const Robot *other = ruling->world->theirs; other < ruling->world->theirs + MAX_ROBOTS;
         other++) {
        if (other->present) {
            ruling_add_disc(ruling, other->state.position, other->state.velocity, ROBOT_RADIUS,
                            CORRECTION_OCCUPIED);
            discs->growth[discs->count - 1] = ruling->params->planner.caution;
        }
    }
}

/* Slows down for an opponent that is on course to be hit, while slowing still helps. */
void limit_crash_speed(Ruling *ruling)
{
    const Course *course = ruling->course;
    const float speed = vec2_length(course->start.velocity);
    if (speed < SLOWEST_LIMIT) {
        return;
    }
    for (const Robot *other = ruling->world->theirs; other < ruling->world->theirs + MAX_ROBOTS;
         other++) {
        const Vec2 apart = vec2_sub(other->state.position, course->start.position);
        if (!other->present || vec2_dot(apart, course->start.velocity) < 0) {
            continue;
        }
        const Vec2 relative = vec2_sub(other->state.velocity, course->start.velocity);
        const float excess = -vec2_dot(relative, vec2_unit(apart)) - SAFE_CLOSING;
        const float horizon_s = minf(excess, speed) / course->limits.acceleration / 2 + REACTION_S;
        if (excess > 0 && vec2_length(vec2_nearest_approach(
                              apart, vec2_scale(relative, horizon_s))) < NEAR_MISS) {
            ruling_limit_speed(ruling, maxf(speed - excess, SLOWEST_LIMIT), CORRECTION_CRASH_SPEED);
        }
    }
}

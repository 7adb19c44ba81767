#include "services/simulator/motors.h"

#include "libshared/physics/robot.h"

/* Forces are in m/s² of the whole robot. A motor gives STALL at rest, and nothing at its free
 * speed, which is this much above the greatest that it is asked for. */
#define STALL 12.0f
#define HEADROOM 1.4f
/* The carpet's drag on a wheel, for each m/s. */
#define DRAG 0.25f
#define INTEGRAL_TIME_S 0.15f
#define LARGEST_INTEGRAL 1.5f
/* Of a uniform disc, for each kilogram. */
#define INERTIA (ROBOT_RADIUS * ROBOT_RADIUS / 2)

RobotState motors_drive(Motors *motors, const Wheels *wheels, RobotState robot, Twist command,
                        float lag_s, float step_s)
{
    const Vec2 ahead = vec2_polar(robot.heading, 1);
    const Twist actual = {{vec2_dot(ahead, robot.velocity), vec2_cross(ahead, robot.velocity)},
                          robot.spin};
    /* Half the omni wheels' worth of force acts in any one direction, and all of a pair's. */
    const bool paired = wheels->count == 2;
    const float gain = (paired ? 1.0f : 2.0f) / ((float)wheels->count * maxf(lag_s, 3 * step_s));
    Twist force = {0};
    for (uint32_t i = 0; i < wheels->count; i++) {
        const float speed = wheel_speed(wheels, i, actual);
        const float error =
            clampf(wheel_speed(wheels, i, command), -wheels->max_speed, wheels->max_speed) - speed;
        const float back_emf = STALL * speed / (HEADROOM * wheels->max_speed);
        const float wanted = gain * error + motors->integrals[i];
        const float given = clampf(wanted, -STALL - back_emf, STALL - back_emf);
        if (given == wanted) {
            motors->integrals[i] =
                clampf(motors->integrals[i] + gain * error * step_s / INTEGRAL_TIME_S,
                       -LARGEST_INTEGRAL, LARGEST_INTEGRAL);
        }
        force.velocity = vec2_along(force.velocity, wheels->rolls[i], given - DRAG * speed);
        force.spin += wheels->arm * (given - DRAG * speed);
    }
    /* Tyres do not roll sideways, but slip when pushed past their grip. */
    if (paired) {
        force.velocity.y = -actual.velocity.y / step_s;
    }
    const Vec2 push =
        vec2_along(vec2_scale(ahead, force.velocity.x), vec2_left(ahead), force.velocity.y);
    return robot_pushed(robot, vec2_scale(push, step_s), force.spin / INERTIA * step_s, step_s);
}

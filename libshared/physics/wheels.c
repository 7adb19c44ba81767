#include "libshared/physics/wheels.h"

Wheels wheels_of(const RobotParams *robot)
{
    if (robot->drive == DRIVE_DIFFERENTIAL) {
        return (Wheels){2, {{1, 0}, {-1, 0}}, robot->max_wheel_speed, robot->wheel_arm};
    }
    const float rear = robot->wheels == MAX_WHEELS ? robot->rear_wheel_angle : PI;
    const float angles[MAX_WHEELS] = {robot->front_wheel_angle, -robot->front_wheel_angle, rear,
                                      -rear};
    Wheels wheels = {.count = robot->wheels < MAX_WHEELS ? robot->wheels : MAX_WHEELS,
                     .max_speed = robot->max_wheel_speed,
                     .arm = robot->wheel_arm};
    for (uint32_t i = 0; i < wheels.count; i++) {
        wheels.rolls[i] = vec2_polar(angles[i] + PI / 2, 1);
    }
    return wheels;
}

Twist wheels_saturate(const Wheels *wheels, Twist twist)
{
    float fastest = wheels->max_speed;
    for (uint32_t i = 0; i < wheels->count; i++) {
        fastest = maxf(fastest, fabsf(wheel_speed(wheels, i, twist)));
    }
    const float share = wheels->max_speed / fastest;
    return (Twist){vec2_scale(twist.velocity, share), twist.spin * share};
}

float wheels_spare_spin(const RobotParams *robot, float speed)
{
    return (robot->max_wheel_speed - speed) / robot->wheel_arm;
}

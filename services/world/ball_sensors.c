#include "services/world/ball_sensors.h"

#include "libshared/physics/robot.h"

#define FEEDBACK_LASTS (60 * MILLISECOND)
#define JUST_HEARD (32 * MILLISECOND)
/* A sensor is believed over a ball predicted this near, unless that is leaving. */
#define SENSOR_REACH 0.15f
#define LEAVING_SPEED 0.8f

bool sensor_is_heard(const BallSensor *sensor, Nanos now)
{
    const Feedback *feedback = &sensor->feedback;
    return feedback->present && (feedback->latched || now - feedback->heard_ns < SECOND);
}

bool sensor_has_ball(const BallSensor *sensor, Nanos now)
{
    const Feedback *feedback = &sensor->feedback;
    /* A report that holds until the next is wrong if that one was lost. */
    const Nanos doubted = feedback->latched ? sensor->ball_elsewhere_ns : now;
    return feedback->present && feedback->has_ball && doubted - feedback->heard_ns < FEEDBACK_LASTS;
}

void sensor_compare(BallSensor *sensor, Vec2 robot, Vec2 ball, Nanos captured)
{
    if (sensor->feedback.has_ball && vec2_distance(robot, ball) > BALL_AT_MOUTH + SENSOR_REACH) {
        sensor->ball_elsewhere_ns = captured;
    }
}

bool sensor_overrules(const BallSensor *sensor, const Robot *robot, const BallState *ball,
                      Nanos now)
{
    if (!robot->has_ball) {
        return false;
    }
    /* One that has just been heard knows better than the cameras, which are some frames behind. */
    const bool fresh = !sensor->feedback.latched && now - sensor->feedback.heard_ns < JUST_HEARD;
    const float leaving = vec2_dot(vec2_sub(ball->velocity, robot->state.velocity),
                                   vec2_polar(robot->state.heading, 1));
    return vec2_distance(robot_mouth(&robot->state), ball->position) <
               SENSOR_REACH * (fresh ? 2.0f : 1.0f) &&
           (fresh || leaving < LEAVING_SPEED);
}

#include "services/world/ball_guess.h"

#include "libshared/league/field.h"
#include "libshared/physics/contact.h"

/* A ball goes less than its diameter in a step, at any legal speed. */
#define STEP_S 0.005f
#define LONGEST_S 0.5f
/* Most robots meet the ball with their dribbler running. */
#define FRONT_BOUNCE 0.1f
#define HOLD_SLACK 0.02f
#define HOLD_SPEED 0.6f
#define SHADOW_SLACK 0.03f
/* A ball that should have come out of a shadow this long ago is still in it. */
#define OVERDUE (90 * MILLISECOND)
#define UNSEEN_DOUBT 0.3f

constexpr int MOST_MET = 4;

bool ball_among(BallState *ball, const BallModel *model, const Field *field,
                const RobotState *robots, size_t count, size_t catchers, float span_s)
{
    const BallState free = ball_after(*ball, model, span_s);
    const RobotState *met[MOST_MET];
    size_t met_count = 0;
    for (const RobotState *robot = robots; robot < robots + count && met_count < MOST_MET;
         robot++) {
        const Vec2 start =
            vec2_sub(ball->position, vec2_along(robot->position, robot->velocity, -span_s));
        const Vec2 nearest =
            vec2_nearest_approach(start, vec2_sub(vec2_sub(free.position, robot->position), start));
        if (vec2_dot(nearest, nearest) < square(ROBOT_RADIUS + BALL_RADIUS)) {
            met[met_count++] = robot;
        }
    }
    /* One that is already past the walls has been carried there. */
    const bool walled = !field_contains(field, free.position, -BALL_RADIUS) &&
                        fabsf(ball->position.x) < field->walls.x &&
                        fabsf(ball->position.y) < field->walls.y;
    if (span_s <= 0 || span_s > LONGEST_S ||
        (met_count == 0 && (!walled || vec2_length(ball->velocity) < 0.1f))) {
        *ball = free;
        return false;
    }
    const int steps = (int)(span_s / STEP_S) + 1;
    for (int step = 1; step <= steps; step++) {
        *ball = ball_after(*ball, model, span_s / (float)steps);
        for (size_t i = 0; i < met_count && ball->height < ROBOT_HEIGHT; i++) {
            const RobotState robot =
                robot_after(*met[i], span_s * (float)(step - steps) / (float)steps);
            const Contact contact = robot_contact(&robot, ball->position);
            if (met[i] < robots + catchers && robot_holds(&robot, ball->position, 0)) {
                ball->velocity = robot.velocity;
            } else if (contact.gap < 0) {
                ball_rebound(ball, model, contact.normal, robot.velocity,
                             contact.at_front ? FRONT_BOUNCE : BODY_BOUNCE);
            }
        }
        if (walled) {
            ball_meet_walls(ball, model, field);
        }
    }
    return true;
}

static bool is_shaded(const BallState *ball, const Neighbour *robot, const CameraPlace *camera)
{
    return camera->present
               ? robot->distance < 1 && robot_hides(&robot->state, ball, camera, SHADOW_SLACK)
               : robot->distance < ROBOT_RADIUS + ROBOT_HEIGHT / 2;
}

void ball_follow_unseen(BallTrack *ball, Exposure exposure, const Surroundings *around)
{
    const Kalman *filter = &ball->track.filter;
    const float span_s = seconds(exposure.capture_ns - filter->time_ns);
    if (span_s <= 0 || (ball->flight.chipped && !around->sensing)) {
        return;
    }
    const Vec2 place = around->sensing ? around->sensing->track.filter.position : filter->position;
    const Neighbour robot = robot_nearest(around->robots, place, place, exposure);
    const bool had_it =
        ball->held && ball->touch.team == robot.who.team && ball->touch.robot == robot.who.robot;
    BallState state = ball_estimate(ball, around->model, filter->time_ns);
    ball_among(&state, around->model, around->field, &robot.state, robot.distance < 1, 0, span_s);
    const bool caught = robot.distance < 1 &&
                        robot_holds(&robot.state, state.position, HOLD_SLACK) &&
                        vec2_distance(robot.state.velocity, state.velocity) < HOLD_SPEED;
    ball->held = around->sensing || ((had_it || caught) && !around->dead_ball);
    if (ball->held) {
        state = (BallState){robot_mouth(&robot.state), robot.state.velocity,
                            .roll_speed = vec2_length(robot.state.velocity)};
        ball->touch = robot.who;
        ball->flight.open = ball->flight.chipped = false;
    }
    if (around->sensing || is_shaded(&state, &robot, &around->cameras[ball->track.anchor])) {
        ball->believed_ns = exposure.arrival_ns;
        ball->shadow = state.position;
    } else if (ball->believed_ns > ball->track.seen_ns &&
               exposure.arrival_ns - ball->believed_ns > OVERDUE) {
        state = (BallState){.position = ball->shadow};
        ball->held = false;
    }
    ball_track_place(ball, exposure, state, UNSEEN_DOUBT);
}

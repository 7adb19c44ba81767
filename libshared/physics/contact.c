#include "libshared/physics/contact.h"

#include "libshared/league/field.h"

#define WALL_BOUNCE 0.4f
#define NET_BOUNCE 0.15f
#define GOAL_WALL 0.02f
#define FLAT_HALF_WIDTH 0.05f

void goal_walls(const Field *field, float end, Box walls[GOAL_WALLS])
{
    const float line = end * field->half_size.x;
    const float back = line + end * field->goal_depth;
    const float behind = end * maxf(field->walls.x, fabsf(back) + GOAL_WALL);
    const float post = field->goal_half_width;
    walls[0] = box_between(vec2(line, post), vec2(behind, post + GOAL_WALL));
    walls[1] = box_between(vec2(line, -post), vec2(behind, -post - GOAL_WALL));
    walls[2] = box_between(vec2(back, -post), vec2(behind, post));
}

Contact robot_contact(const RobotState *robot, Vec2 ball)
{
    const Vec2 apart = vec2_sub(ball, robot->position);
    const Vec2 forward = vec2_polar(robot->heading, 1);
    const float ahead = vec2_dot(forward, apart);
    if (ahead > 0 && fabsf(vec2_cross(forward, apart)) <= FLAT_HALF_WIDTH) {
        return (Contact){forward, ahead - BALL_AT_MOUTH, true};
    }
    return (Contact){vec2_unit(apart), vec2_length(apart) - ROBOT_RADIUS - BALL_RADIUS, false};
}

void ball_rebound(BallState *ball, const BallModel *model, Vec2 normal, Vec2 surface_velocity,
                  float bounce)
{
    const float closing = vec2_dot(vec2_sub(surface_velocity, ball->velocity), normal);
    if (closing > 0) {
        ball->velocity = vec2_along(ball->velocity, normal, closing * (1 + bounce));
        ball->roll_speed = vec2_length(ball->velocity) * model->roll_fraction;
    }
}

static void turn_back(BallState *ball, const BallModel *model, Vec2 free_position, float bounce)
{
    if (free_position.x != ball->position.x || free_position.y != ball->position.y) {
        ball_rebound(ball, model, vec2_direction(ball->position, free_position), vec2(0, 0),
                     bounce);
        ball->position = free_position;
    }
}

void ball_meet_walls(BallState *ball, const BallModel *model, const Field *field)
{
    if (field_contains(field, ball->position, -BALL_RADIUS)) {
        return;
    }
    Box walls[GOAL_WALLS];
    goal_walls(field, copysignf(1, ball->position.x), walls);
    for (int i = 0; i < GOAL_WALLS && ball->height < GOAL_HEIGHT; i++) {
        const bool in_goal = fabsf(ball->position.x) > field->half_size.x;
        turn_back(ball, model, box_push_out(walls[i], ball->position, BALL_RADIUS),
                  in_goal ? NET_BOUNCE : WALL_BOUNCE);
    }
    const Vec2 room = vec2_sub(field->walls, vec2(BALL_RADIUS, BALL_RADIUS));
    turn_back(ball, model, vec2_clamp(ball->position, room), WALL_BOUNCE);
}

bool robot_hides(const RobotState *robot, const BallState *ball, const CameraPlace *camera,
                 float slack)
{
    const float below_top = ROBOT_HEIGHT - ball->height - BALL_RADIUS;
    const Vec2 ray = vec2_along(ball->position, vec2_sub(camera->position, ball->position),
                                below_top / camera->height);
    return below_top > 0 && vec2_distance(robot->position, ray) < ROBOT_RADIUS + slack &&
           robot_local(robot, ray).x < ROBOT_FRONT + slack;
}

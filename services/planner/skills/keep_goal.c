/* Wait on the bisector of the posts, step into a shot's path, and clear a ball that has stopped. */
#include "libshared/league/field.h"
#include "services/planner/skills/skill.h"

#define SHOT_SPEED 1.0f
#define RESTING_SPEED 0.3f
/* How far out the keeper waits, as a share of the goal's half width. */
#define ADVANCE 0.4f

static Vec2 waiting_point(const WorldFrame *world)
{
    const Field *field = &world->field;
    const Vec2 goal = field_goal(field, OUR_END);
    const Vec2 ball = world->ball.state.position;
    const float to_left = vec2_distance(ball, vec2(goal.x, field->goal_half_width));
    const float to_right = vec2_distance(ball, vec2(goal.x, -field->goal_half_width));
    const Vec2 foot = {goal.x,
                       field->goal_half_width * (to_right - to_left) / (to_right + to_left)};
    const Phase phase = world->game.phase;
    /* At their penalty the keeper must touch the line until the ball moves. */
    if ((phase == PHASE_PREPARE_PENALTY || phase == PHASE_PENALTY) && !world->game.ball_in_play) {
        return vec2(foot.x + ROBOT_RADIUS / 2, foot.y);
    }
    Vec2 point = vec2_along(foot, vec2_direction(foot, ball), ADVANCE * field->goal_half_width);
    point.x = maxf(point.x, goal.x + ROBOT_RADIUS + 0.02f);
    return point;
}

/* Where a shot on goal crosses the keeper's line, if there is one. */
static bool find_shot(const WorldFrame *world, Vec2 *crossing)
{
    const BallState *ball = &world->ball.state;
    const float line_x = -world->field.half_size.x + ROBOT_RADIUS;
    if (ball->velocity.x > -0.1f || vec2_length(ball->velocity) < SHOT_SPEED ||
        ball->position.x < line_x) {
        return false;
    }
    *crossing =
        vec2_along(ball->position, ball->velocity, (line_x - ball->position.x) / ball->velocity.x);
    return fabsf(crossing->y) < world->field.goal_half_width + 0.15f;
}

static MotionRequest clear(SkillState *state, const SkillInput *in)
{
    const Vec2 ball = in->world->ball.state.position;
    const Intent intent = {.target = {0, copysignf(in->world->field.half_size.y / 2, ball.y)},
                           .kick = {.speed = 4.5f, .chip = true}};
    SkillInput kick = *in;
    kick.intent = &intent;
    return kick_step(state, &kick);
}

MotionRequest keep_goal_step(SkillState *state, const SkillInput *in)
{
    const WorldFrame *world = in->world;
    const BallState *ball = &world->ball.state;
    if (world->ball.present && world->game.phase == PHASE_PLAY &&
        vec2_length(ball->velocity) < RESTING_SPEED &&
        box_distance(field_defense_area(&world->field, OUR_END), ball->position) < 0) {
        return clear(state, in);
    }
    *state = (SkillState){0};
    Vec2 crossing;
    const bool shot = find_shot(world, &crossing);
    const Vec2 point = shot ? segment_nearest(ball->position, crossing, in->robot->position)
                            : waiting_point(world);
    debug_reason(in->debug, in->id,
                 shot ? "stepping into a shot's path" : "waiting on the bisector");
    return (MotionRequest){.position = point,
                           .heading = skill_face_ball(in, point),
                           .touch_ball = true,
                           .touch_robots = true};
}

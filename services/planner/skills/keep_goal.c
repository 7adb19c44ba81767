/* Wait on the bisector of the posts, step into a shot's path, and clear a ball that has stopped. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"
#include "libshared/league/field.h"

#define SHOT_SPEED 0.5f
#define RESTING_SPEED 0.4f
/* How far out the keeper waits, as a share of the goal's half width. */
#define ADVANCE 0.53f
/* The share of the way that it goes to where a shooter faces. All of it would invite a feint. */
#define LEAN 0.47f
#define POST_SLACK 0.12f
#define LINE_GAP (ROBOT_RADIUS + 0.02f)

constexpr int PATH_POINTS = 12;

static Vec2 lean_to_aim(const WorldFrame *world, Vec2 foot)
{
    const float post = world->field.goal_half_width;
    const Vec2 ball = world->ball.state.position;
    const RobotState *shooter = nearest_opponent(world, ball);
    if (!shooter || !robot_holds(shooter, ball, HELD_BALL_SLACK) ||
        cosf(shooter->heading) >= -0.2f) {
        return foot;
    }
    const float aim = shooter->position.y +
                      tanf(shooter->heading) * (-world->field.half_size.x - shooter->position.x);
    foot.y += LEAN * (clampf(aim, -post, post) - foot.y) * ramp(fabsf(aim), 2 * post, post);
    return foot;
}

static Vec2 waiting_point(const WorldFrame *world)
{
    const Field *field = &world->field;
    const Vec2 goal = field_goal(field, OUR_END);
    const Vec2 ball = world->ball.present ? ball_threat(world).point : vec2(0, 0);
    const Vec2 foot = lean_to_aim(world, field_bisector_foot(field, ball));
    const Phase phase = world->game.phase;
    if ((phase == PHASE_PREPARE_PENALTY || phase == PHASE_PENALTY) && !world->game.ball_in_play) {
        return vec2(foot.x + ROBOT_RADIUS / 3, foot.y);
    }
    /* With nobody to pass to at a penalty, narrowing the angle costs nothing. */
    const float advance = phase == PHASE_PENALTY ? field->area_depth - 2 * ROBOT_RADIUS
                                                 : ADVANCE * field->goal_half_width;
    Vec2 point = vec2_towards(foot, ball, minf(advance, vec2_distance(foot, ball) / 2));
    point.x = maxf(point.x, goal.x + LINE_GAP);
    return point;
}

/* Where the ball will cross the keeper's line, if it is going in. */
static bool find_shot(const SkillInput *in, Vec2 *crossing)
{
    const Field *field = &in->world->field;
    const BallState *ball = &in->world->ball.state;
    const float to_go = ball->position.x + field->half_size.x;
    if (ball->velocity.x > -0.1f || vec2_length(ball->velocity) < SHOT_SPEED || to_go < 0) {
        return false;
    }
    const Vec2 on_line = vec2_along(ball->position, ball->velocity, -to_go / ball->velocity.x);
    *crossing = vec2_along(ball->position, ball->velocity,
                           -maxf(to_go - ROBOT_RADIUS, 0) / ball->velocity.x);
    const bool in_area = box_distance(field_defense_area(field, OUR_END), ball->position) < 0;
    return fabsf(on_line.y) < field->goal_half_width + POST_SLACK &&
           (in_area || !ball_is_driven(in->world)) && isfinite(ball_passing(in, *crossing).time_s);
}

/* The point of the shot that leaves the most time to spare, and where the ball is low enough. */
static Intercept best_block(const SkillInput *in, Vec2 crossing)
{
    const WorldFrame *world = in->world;
    const Vec2 nearest = segment_nearest(world->ball.state.position, crossing, stopping_point(in));
    Intercept best = ball_passing(in, crossing);
    float most = -INFINITY;
    for (int i = 0; i <= PATH_POINTS; i++) {
        const Intercept meet = ball_passing(
            in, vec2_along(nearest, vec2_sub(crossing, nearest), (float)i / PATH_POINTS));
        const float gap =
            maxf(vec2_distance(meet.point, vec2_along(in->robot->position, in->robot->velocity,
                                                      meet.time_s / 2)) -
                     ROBOT_RADIUS / 2,
                 0);
        const float spare_s = meet.time_s - sqrtf(2 * gap / in->params->max_acceleration);
        if (spare_s > most &&
            ball_after(world->ball.state, &world->ball_model, meet.time_s).height <
                ROBOT_HEIGHT / 2) {
            most = spare_s;
            best = meet;
        }
    }
    return best;
}

static bool can_clear(const SkillInput *in)
{
    const WorldFrame *world = in->world;
    const BallState *ball = &world->ball.state;
    const Box area = field_defense_area(&world->field, OUR_END);
    return world->game.phase == PHASE_PLAY && box_distance(area, ball->position) < BALL_RADIUS &&
           (holds_ball(in) || vec2_length(ball->velocity) < RESTING_SPEED ||
            box_distance(area, ball_after(*ball, &world->ball_model, 2).position) < 0);
}

MotionRequest keep_goal_step(SkillState *state, const SkillInput *in)
{
    Vec2 crossing;
    if (in->world->ball.present && !holds_ball(in) && find_shot(in, &crossing)) {
        const Intercept block = best_block(in, crossing);
        debug_reason(in->debug, in->id, "stepping into a shot's path");
        MotionRequest request = be_there(
            in, block.point, vec2_angle(in->world->ball.state.velocity) + PI, block.time_s);
        request.kicker.dribble = true;
        return request;
    }
    if (in->world->ball.present && can_clear(in)) {
        return in->intent->kick.speed > 0 ? kick_step(state, in) : clear_step(state, in);
    }
    *state = (SkillState){0};
    const Vec2 point = waiting_point(in->world);
    debug_reason(in->debug, in->id, "waiting on the bisector");
    return (MotionRequest){.position = point,
                           .heading = skill_face_ball(in, point),
                           .touch_ball = true,
                           .touch_robots = true};
}

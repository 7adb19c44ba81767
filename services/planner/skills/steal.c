/* Take the ball from an opponent's dribbler, staying between it and the target meanwhile. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"

#define HOLDING (ROBOT_RADIUS + 0.08f)
#define GUARDING 0.26f
/* It goes for a ball that is on its own side of the opponent. */
#define EXPOSED_COSINE 0.019f
#define BACKING 0.25f
/* It guards where the opponent will be after this long, and leans this much to the ball's side. */
#define LEAD_S 0.21f
#define LEAN 0.62f

MotionRequest steal_step(SkillState *state, const SkillInput *in)
{
    const BallState *ball = &in->world->ball.state;
    const RobotState *rival = nearest_opponent(in->world, ball->position);
    const Vec2 here = in->robot->position;
    if (!rival || vec2_distance(rival->position, ball->position) > HOLDING) {
        return intercept_step(state, in);
    }
    if (holds_ball(in)) {
        debug_reason(in->debug, in->id, "twisting the ball away");
        MotionRequest request = shield_step(state, in);
        request.position = vec2_towards(here, rival->position, -BACKING);
        return request;
    }
    const Vec2 exposed = vec2_direction(rival->position, ball->position);
    if (vec2_dot(exposed, vec2_direction(ball->position, here)) > EXPOSED_COSINE) {
        return collect(in, rival->position);
    }
    debug_reason(in->debug, in->id, "the ball is shielded, so barring the way");
    const Vec2 way =
        vec2_unit(vec2_along(vec2_direction(rival->position, in->intent->target), exposed, LEAN));
    const Vec2 place = vec2_along(vec2_along(rival->position, rival->velocity, LEAD_S), way,
                                  GUARDING + BALL_RADIUS);
    return (MotionRequest){.position = place,
                           .heading = skill_face_ball(in, here),
                           .touch_ball = true,
                           .touch_robots = true};
}

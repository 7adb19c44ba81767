/* Stand in the way: on the target, or beside an opponent; and step into a ball that comes near. */
#include "services/planner/skills/handling.h"

#include "libshared/debug/debug.h"

#define KICKED 1.5f
#define WIDEST_STEP 0.69f
#define HOLDING_GROUND 2.0f
#define MARKING_DISTANCE 0.42f

static bool is_left_to_a_mate(const SkillInput *in, Intercept passing)
{
    const float mine = vec2_distance(passing.point, in->robot->position);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Robot *mate = &in->world->ours[id];
        if (mate->present && id != in->id &&
            vec2_distance(passing.point, mate->state.position) < mine) {
            return true;
        }
    }
    return false;
}

/* The wall leaves its place only for a shot. */
static bool is_on_goal(const WorldFrame *world)
{
    const BallState *ball = &world->ball.state;
    const float to_go = ball->position.x + world->field.half_size.x;
    return ball->velocity.x < -KICKED &&
           fabsf(ball->position.y - ball->velocity.y * to_go / ball->velocity.x) <
               world->field.goal_half_width + 0.2f;
}

static MotionRequest guard(const SkillInput *in, Vec2 place)
{
    const WorldFrame *world = in->world;
    const bool theirs = world->game.last_touch.team != world->view.team;
    if (world->ball.present && theirs && world->game.phase == PHASE_PLAY &&
        vec2_length(world->ball.state.velocity) > KICKED && !ball_is_driven(world)) {
        const Intercept passing = ball_passing(in, stopping_point(in));
        if (passing.time_s < 1.5f &&
            vec2_distance(passing.point, in->robot->position) < WIDEST_STEP &&
            !is_left_to_a_mate(in, passing) &&
            (in->intent->role != ROLE_DEFENDER || is_on_goal(world))) {
            debug_reason(in->debug, in->id, "stepping into the ball's path");
            MotionRequest request =
                be_there(in, passing.point, skill_face_ball(in, passing.point), passing.time_s);
            request.kicker.dribble = true;
            return request;
        }
    }
    return (MotionRequest){.position = place,
                           .heading = skill_face_ball(in, in->robot->position),
                           .touch_ball = theirs,
                           .touch_robots =
                               vec2_distance(place, in->robot->position) < HOLDING_GROUND};
}

MotionRequest block_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    return guard(in, in->intent->target);
}

MotionRequest mark_step(SkillState *state, const SkillInput *in)
{
    const uint32_t id = in->intent->opponent;
    if (id >= MAX_ROBOTS || !in->world->theirs[id].present) {
        return stand_step(state, in);
    }
    const Vec2 ahead =
        vec2_add(in->world->theirs[id].state.position,
                 chasing_lead(&in->world->theirs[id].state, robot_limits(in->params)));
    MotionRequest request = guard(in, vec2_towards(ahead, in->intent->target, MARKING_DISTANCE));
    request.touch_robots &= request.kicker.dribble;
    return request;
}

/* Chip the ball away from our goal, up the lane with the most room. */
#include "services/planner/skills/handling.h"

#include "libshared/league/field.h"

#define LONGEST_CHIP 2.4f
#define LANE_LENGTH 4.0f

static Vec2 freest_lane(const SkillInput *in)
{
    const WorldFrame *world = in->world;
    const Vec2 ball = world->ball.state.position;
    Vec2 best = {0, 0};
    float most = -INFINITY;
    for (int lane = -3; lane <= 3; lane++) {
        const Vec2 way = vec2_polar(0.3f * (float)lane, 1);
        const Vec2 end = vec2_along(ball, way, LANE_LENGTH);
        const RobotState *rival =
            nearest_opponent(world, vec2_along(ball, way, LONGEST_CHIP + 0.5f));
        const float room = rival ? minf(segment_distance(ball, end, rival->position), 1) : 1;
        const float score = room + 0.3f * vec2_dot(way, vec2_polar(in->robot->heading, 1));
        if (score > most && field_contains(&world->field, end, -0.7f)) {
            most = score;
            best = end;
        }
    }
    return best;
}

MotionRequest clear_step(SkillState *state, const SkillInput *in)
{
    if (state->since_ns == 0 || in->world->stamp.now_ns - state->since_ns > 2 * SECOND) {
        state->point = freest_lane(in);
        state->since_ns = in->world->stamp.now_ns;
    }
    return skill_borrow(
        kick_step, state, in, state->point,
        (Kicker){chip_speed_for(LONGEST_CHIP * in->world->field.half_size.x / 6), .chip = true});
}

#include "services/radio/gate.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"

/* World publishes at least every 20 ms, so an older plan means that the planner has missed one. */
#define PLAN_IS_FRESH (25 * MILLISECOND)
#define PLAN_LASTS (250 * MILLISECOND)
#define SIGHTING_LASTS (200 * MILLISECOND)
#define STOP_SPEED_CAP (STOP_SPEED_LIMIT - 0.1f)
/* A robot told to stop brakes at least this many times harder than it is planned to. */
#define EMERGENCY_BRAKING 1.3f
/* If radio dies, a robot holds its last command for this long before it can be told to brake. */
#define LONGEST_OUTAGE_S 0.08f
/* A ball at a wall is fetched at this speed. */
#define CRAWL 0.08f

constexpr int BRAKING_SAMPLES = 8;

Gate gate_permission(const RadioInput *in, uint32_t id, Nanos now)
{
    const View view = referee_view(in->referee, &in->settings->params.team, now);
    const Robot *robot = &in->world->ours[id];
    if (in->stop->stopped) {
        return GATE_OPERATOR;
    }
    if (call_halts(referee_call(in->referee, in->settings, now))) {
        return GATE_HALT;
    }
    if (!robot->present || now - robot->seen_ns > SIGHTING_LASTS ||
        !view_equal(in->world->view, view)) {
        return GATE_UNSEEN;
    }
    if (!in->plan->robots[id].present || now - in->plan->stamp.now_ns > PLAN_LASTS ||
        !view_equal(in->plan->view, view)) {
        return GATE_NO_PLAN;
    }
    return GATE_OPEN;
}

bool gate_plan_is_fresh(const PlanFrame *plan, Nanos now)
{
    return now - plan->stamp.now_ns <= PLAN_IS_FRESH;
}

static float braking_of(const RadioInput *in, uint32_t id)
{
    return EMERGENCY_BRAKING * robot_params(&in->settings->params, id).max_acceleration;
}

/* Only getting nearer counts: a robot may always leave. */
static bool runs_into_area(Box area, Vec2 from, Vec2 to)
{
    const float before = box_distance(area, from);
    for (int i = 1; i <= BRAKING_SAMPLES; i++) {
        const Vec2 point = vec2_along(from, vec2_sub(to, from), (float)i / BRAKING_SAMPLES);
        if (box_distance(area, point) < minf(ROBOT_RADIUS, before)) {
            return true;
        }
    }
    return false;
}

bool gate_is_in_the_way(const RadioInput *in, uint32_t id, const RobotState *robot, Nanos effect)
{
    const WorldFrame *world = in->world;
    const float braking_s = vec2_length(robot->velocity) / braking_of(in, id);
    const Vec2 from = robot->position;
    const Vec2 to = vec2_along(from, robot->velocity, braking_s / 2 + seconds(RADIO_TICK));
    if (runs_into_area(field_defense_area(&world->field, THEIR_END), from, to) ||
        (!in->plan->robots[id].in_own_area &&
         runs_into_area(field_defense_area(&world->field, OUR_END), from, to))) {
        return true;
    }
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Robot *other = i < MAX_ROBOTS ? &world->ours[i] : &world->theirs[i - MAX_ROBOTS];
        if (!other->present || i == id) {
            continue;
        }
        const Vec2 there = robot_after(other->state, seconds(effect - world->state_ns)).position;
        const Vec2 closing = vec2_along(vec2_sub(to, from), other->state.velocity, -braking_s);
        const float nearest = vec2_length(vec2_nearest_approach(vec2_sub(from, there), closing));
        if (nearest < minf(2 * ROBOT_RADIUS, vec2_distance(from, there) - 1e-3f)) {
            return true;
        }
    }
    return false;
}

static float fence(float velocity, float position, float wall, float braking, bool fetching)
{
    const float room = wall - ROBOT_RADIUS - WALL_GAP / 2 - (velocity > 0 ? position : -position);
    const float lead = braking * LONGEST_OUTAGE_S;
    const float crawl = room > (fetching ? -WALL_GAP / 2 - WALL_DOUBT : -WALL_GAP / 3) ? CRAWL : 0;
    const float most = maxf(sqrtf(square(lead) + 2 * braking * maxf(room, 0)) - lead, crawl);
    return clampf(velocity, -most, most);
}

Vec2 gate_limit_velocity(const RadioInput *in, uint32_t id, const RobotState *robot, Nanos now)
{
    float most = robot_params(&in->settings->params, id).max_speed;
    if (call_limits_speed(referee_call(in->referee, in->settings, now))) {
        most = minf(most, STOP_SPEED_CAP);
    }
    const Vec2 velocity = vec2_limit(robot->velocity, most);
    const Vec2 walls = in->world->field.walls;
    const float braking = braking_of(in, id);
    const bool fetching =
        in->world->game.phase == PHASE_PLACEMENT && in->plan->robots[id].kicker.dribble;
    return vec2(fence(velocity.x, robot->position.x, walls.x, braking, fetching),
                fence(velocity.y, robot->position.y, walls.y, braking, fetching));
}

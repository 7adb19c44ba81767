#include "services/strategy/simple/simple.h"

#include "libshared/base/array.h"
#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/intercept.h"
#include "services/strategy/goal_front.h"

/* A robot keeps its role unless another would be this much quicker. */
#define LOYALTY_S 0.35f
#define WAITING_DISTANCE (STOP_BALL_DISTANCE + 0.2f)
#define READY_DISTANCE 0.25f
#define CLEAR_LANE 0.15f
/* The longest shots worth taking through a clear lane and a crowded one, in half fields. */
#define LONG_SHOT 0.9f
#define SHORT_SHOT 0.55f
#define PLACE_GRID 0x1p-7f

/* Where supporters stand, as shares of the half field, in order of need. */
static const Vec2 SPREAD[] = {
    {0.45f, 0.35f}, {-0.35f, -0.3f}, {0.45f, -0.35f}, {-0.35f, 0.3f},
    {0.05f, 0.65f}, {0.05f, -0.65f}, {0.65f, 0.65f},  {0.65f, -0.65f},
    {-0.6f, 0.65f}, {-0.6f, -0.65f}, {0.2f, 0.2f},    {-0.15f, -0.2f},
    {0.3f, -0.85f}, {-0.2f, 0.85f},  {0.3f, 0.85f},   {-0.2f, -0.85f},
};
static_assert(COUNT_OF(SPREAD) == MAX_ROBOTS, "a place for every robot");

static Intent intent_to(Role role, Skill skill, Vec2 target)
{
    return (Intent){.present = true, .role = role, .skill = skill, .target = target};
}

/* The robot without an intent that is nearest the point, or for NULL quickest to the ball. -1 if
 * none. */
static int quickest(const StrategyInput *in, const Intent *intents, Role role, const Vec2 *point)
{
    const Limits limits = robot_limits(&in->settings->params.robot);
    int best = -1;
    float best_s = INFINITY;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Robot *robot = &in->world->ours[id];
        if (!robot->present || intents[id].present) {
            continue;
        }
        const Progress *progress = &in->progress->robots[id];
        const float time_s = (point ? vec2_distance(robot->state.position, *point) / limits.speed
                                    : intercept_earliest(in->world, &robot->state, limits).time_s) -
                             (progress->present && progress->role == role ? LOYALTY_S : 0);
        if (time_s < best_s) {
            best = id;
            best_s = time_s;
        }
    }
    return best;
}

/* How far the nearest opponent is from a shot's line. */
static float shot_room(const WorldFrame *world, Vec2 aim)
{
    float room = INFINITY;
    for (const Robot *robot = world->theirs; robot < world->theirs + MAX_ROBOTS; robot++) {
        if (robot->present) {
            room = minf(room,
                        segment_distance(world->ball.state.position, aim, robot->state.position));
        }
    }
    return room;
}

/* Rolls the ball into the most open lane upfield, for whoever is nearest to run on to. */
static Intent lay_off(const WorldFrame *world, Vec2 facing)
{
    const Field *field = &world->field;
    const Vec2 ball = world->ball.state.position;
    const Vec2 front = {field->half_size.x - field->area_depth - 1, 0};
    const Vec2 onwards = vec2_direction(ball, front);
    Intent intent = intent_to(ROLE_ATTACKER, SKILL_KICK, front);
    float best = -INFINITY;
    for (int lane = -2; lane <= 2; lane++) {
        const Vec2 way = vec2_rotate(onwards, 0.35f * (float)lane);
        const Vec2 aim = vec2_along(ball, way, 2.5f);
        const float score = minf(shot_room(world, aim), 0.3f) + 0.3f * vec2_dot(way, facing) +
                            0.1f * vec2_dot(way, onwards);
        if (score > best && field_contains(field, aim, -0.5f)) {
            best = score;
            intent.target = aim;
        }
    }
    intent.kick.speed = clampf(sqrtf(vec2_distance(ball, front)), 1.2f, 2.5f);
    return intent;
}

/* Aims inside the post that has more room, and prefers the one that the robot already faces. */
static Intent shoot(const WorldFrame *world, const RobotState *robot)
{
    const Vec2 ball = world->ball.state.position;
    const Vec2 facing = vec2_polar(robot->heading, 1);
    const float inset = 0.6f * world->field.goal_half_width;
    const Vec2 left = {world->field.half_size.x, inset};
    const Vec2 right = {world->field.half_size.x, -inset};
    const bool faces_left = vec2_dot(facing, vec2_direction(ball, left)) >
                            vec2_dot(facing, vec2_direction(ball, right));
    const float advantage = shot_room(world, left) - shot_room(world, right);
    const Vec2 aim = advantage > (faces_left ? -0.15f : 0.15f) ? left : right;
    const bool open = shot_room(world, aim) > CLEAR_LANE;
    const float range = vec2_distance(ball, aim) / world->field.half_size.x;
    if (world->game.phase != PHASE_PENALTY && range > (open ? LONG_SHOT : SHORT_SHOT)) {
        return lay_off(world, facing);
    }
    return intent_to(ROLE_ATTACKER, SKILL_KICK, aim);
}

static Intent attack(const WorldFrame *world, const RobotState *robot)
{
    const Game *game = &world->game;
    const Vec2 ball = world->ball.state.position;
    const bool released = game->phase == PHASE_KICKOFF || game->phase == PHASE_FREE_KICK ||
                          game->phase == PHASE_PENALTY;
    if (game->phase == PHASE_PLAY || (game->ours && released)) {
        return shoot(world, robot);
    }
    if (game->phase == PHASE_PLACEMENT && game->ours) {
        return intent_to(ROLE_ATTACKER, SKILL_PLACE, game->restart_point);
    }
    const Vec2 homewards = vec2_direction(ball, field_goal(&world->field, OUR_END));
    return intent_to(ROLE_ATTACKER, SKILL_GO_TO,
                     vec2_along(ball, homewards, game->ours ? READY_DISTANCE : WAITING_DISTANCE));
}

static void explain_attack(const StrategyInput *in, uint32_t id, const Intent *intent)
{
    debug_reason(in->debug, id, "quickest to the ball");
    if (in->debug && intent->skill == SKILL_KICK) {
        debug_reason(in->debug, id,
                     intent->kick.speed > 0 ? "too far out to shoot, so laying off" : "shooting");
        debug_line(in->debug, "aim", in->world->ball.state.position, intent->target);
        debug_value(in->debug, "room for the kick", minf(shot_room(in->world, intent->target), 5));
    }
}

static Vec2 support_point(const WorldFrame *world, size_t place)
{
    const Vec2 half = world->field.half_size;
    const Phase phase = world->game.phase;
    Vec2 point = {SPREAD[place].x * half.x, SPREAD[place].y * half.y};
    if (phase == PHASE_PREPARE_KICKOFF || phase == PHASE_KICKOFF) {
        point.x = point.x / 2 - 0.4f * half.x;
    } else {
        point = vec2_along(point, world->ball.state.position, 0.15f);
    }
    return vec2_snap(point, PLACE_GRID);
}

void simple_lead(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const uint32_t keeper = world->game.keeper;
    if (keeper < MAX_ROBOTS && world->ours[keeper].present) {
        intents[keeper] = intent_to(ROLE_KEEPER, SKILL_KEEP_GOAL, vec2(0, 0));
    }
    const int attacker = world->ball.present ? quickest(in, intents, ROLE_ATTACKER, NULL) : -1;
    if (attacker >= 0) {
        intents[attacker] = attack(world, &world->ours[attacker].state);
        explain_attack(in, (uint32_t)attacker, &intents[attacker]);
    }
}

Intent *simple_send(const StrategyInput *in, Intent *intents, Role role, Skill skill, Vec2 point)
{
    const int id = quickest(in, intents, role, &point);
    if (id < 0) {
        return NULL;
    }
    intents[id] = intent_to(role, skill, point);
    debug_reason(in->debug, (uint32_t)id, "nearest to this job");
    return &intents[id];
}

void simple_spread(const StrategyInput *in, Intent *intents)
{
    for (size_t place = 0; place < COUNT_OF(SPREAD); place++) {
        simple_send(in, intents, ROLE_SUPPORTER, SKILL_GO_TO, support_point(in->world, place));
    }
}

void simple_decide(const StrategyInput *in, Intent *intents)
{
    simple_lead(in, intents);
    simple_send(in, intents, ROLE_DEFENDER, SKILL_GO_TO,
                wall_point(&in->world->field, in->world->ball.state.position, 0));
    simple_spread(in, intents);
}

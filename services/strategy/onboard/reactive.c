/* MARSS: no plan, only a table. The first rule whose condition holds says how to turn, and the
 * speed is always k times the square of the room ahead. Each rule brings about the condition of one
 * above it, so chains arise by themselves. Angles are in degrees, as in the paper. */
#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/physics/robot.h"
#include "services/strategy/onboard/lookout.h"
#include "services/strategy/onboard/onboard.h"

#define DEGREE (PI / 180)
/* The paper gives no values for these, so they were found by search. Spin is the rule's turn times
 * the gain, each second. */
#define TURN_GAIN 2.7f
#define SPEED_K 0.26f
#define NEAR 0.93f
#define SAFE_GAP 0.6f
#define SIDE_GAP 0.1f
#define AHEAD 10.0f
#define LINED_UP 95.0f
#define SHARP 55.0f
#define SHOOTING_RANGE 3.0f
#define SPIN_SEARCH (3 * SECOND)
/* Its own sonars took the ball for an obstacle, which slowed it there. Ours are above the ball. */
#define BALL_ROOM 0.45f
#define PATROL_LEG (5 * SECOND)

/* The ball-to-goal line and its normal cut the plane in four. Left is as seen facing the goal. */
typedef enum {
    FRONT_LEFT,
    BACK_LEFT,
    FRONT_RIGHT,
    BACK_RIGHT
} Zone;

/* All that the rules know. */
typedef struct {
    bool sees_ball, has_ball, is_far, is_home;
    float ball_dir, goal_dir, home_dir, patrol_dir;
    Zone zone;
    /* From the robot's edge to the nearest echo in its way, on each side. */
    float left_gap, right_gap;
    /* The side that the ball was last on, and whether that was a moment ago. */
    float vanished_dir;
    bool has_just_lost;
} Percept;

typedef struct {
    Lookout lookout;
    Nanos ball_ns;
    float ball_dir;
} Memory;

static bool is_blocked(const Percept *p)
{
    return minf(p->left_gap, p->right_gap) < SAFE_GAP;
}

static bool is_lined_up(const Percept *p)
{
    return p->has_ball || (p->sees_ball && fabsf(p->ball_dir) < AHEAD &&
                           fabsf(p->goal_dir - p->ball_dir) < LINED_UP);
}

static bool sees_ball(const Percept *p)
{
    return p->sees_ball;
}

static bool has_just_lost(const Percept *p)
{
    return p->has_just_lost;
}

static bool is_away(const Percept *p)
{
    return !p->is_home;
}

static bool always(const Percept *p)
{
    (void)p;
    return true;
}

static float away_from_echo(const Percept *p)
{
    return p->left_gap < p->right_gap ? -SHARP : SHARP;
}

static float to_ball_then_goal(const Percept *p)
{
    return p->has_ball ? p->goal_dir / 2 : 2 * p->ball_dir;
}

static float half_to_ball(const Percept *p)
{
    return p->ball_dir / 2;
}

static float after_ball(const Percept *p)
{
    return copysignf(SHARP, p->vanished_dir);
}

static float to_home(const Percept *p)
{
    return p->home_dir / 2;
}

static float along_goal(const Percept *p)
{
    return p->patrol_dir / 2;
}

constexpr int ANY_ZONE = -1;

// clang-format off
static const struct Rule {
    const char *name;
    bool (*holds)(const Percept *);
    int zone;
    /* The turn, plus half of the offset for a far ball or for a near one. */
    float (*turn)(const Percept *);
    float far, near;
    bool on_the_spot;
} RULES[] = {
    {"a0 avoid",                   is_blocked,    ANY_ZONE,    away_from_echo},
    {"a1 dribble",                 is_lined_up,   ANY_ZONE,    to_ball_then_goal},
    {"a2 approach from the left",  sees_ball,     BACK_LEFT,   half_to_ball, -30, +20},
    {"a4 approach from the right", sees_ball,     BACK_RIGHT,  half_to_ball, +30, -20},
    {"a3 circle left",             sees_ball,     FRONT_LEFT,  half_to_ball, -20, -40},
    {"a5 circle right",            sees_ball,     FRONT_RIGHT, half_to_ball, +20, +40},
    {"a6 spin after the ball",     has_just_lost, ANY_ZONE,    after_ball, .on_the_spot = true},
    {"a7 head home",               is_away,       ANY_ZONE,    to_home},
    {"a8 patrol",                  always,        ANY_ZONE,    along_goal},
};
// clang-format on

static float direction_to(const RobotState *robot, Vec2 point)
{
    return vec2_angle(robot_local(robot, point)) / DEGREE;
}

static void listen(Percept *percept, const Senses *senses, const RobotState *robot, float radius)
{
    percept->left_gap = percept->right_gap = INFINITY;
    for (const Ping *ping = senses->pings; ping < senses->pings + MAX_SONARS; ping++) {
        const Vec2 echo = robot_local(robot, ping->to);
        float *gap = echo.y > 0 ? &percept->left_gap : &percept->right_gap;
        if (ping->heard && echo.x > 0 && fabsf(echo.y) < radius + SIDE_GAP) {
            *gap = minf(*gap, maxf(vec2_length(echo) - radius, 0));
        }
    }
}

static Percept perceive(const StrategyInput *in, const Robot *robot, Memory *memory)
{
    const WorldFrame *world = in->world;
    const RobotState *state = &robot->state;
    const Nanos now = world->stamp.now_ns;
    const Vec2 ball = world->ball.state.position;
    const Vec2 goal = field_goal(&world->field, THEIR_END);
    const Vec2 home = {-0.6f * world->field.half_size.x, 0};
    const Vec2 post = {home.x, (now / PATROL_LEG % 2 ? 0.4f : -0.4f) * world->field.half_size.y};
    const Vec2 place = robot_local(&(RobotState){ball, .heading = vec2_angle(vec2_sub(goal, ball))},
                                   state->position);
    Percept percept = {.sees_ball = world->ball.present && world->senses.located,
                       .has_ball = robot->has_ball && world->senses.located,
                       .is_far = vec2_length(place) > NEAR,
                       .is_home =
                           vec2_distance(state->position, home) < world->field.half_size.y / 2,
                       .ball_dir = direction_to(state, ball),
                       .goal_dir = direction_to(state, goal),
                       .home_dir = direction_to(state, home),
                       .patrol_dir = direction_to(state, post),
                       .zone = (Zone)((place.y > 0 ? FRONT_LEFT : FRONT_RIGHT) + (place.x < 0))};
    if (percept.sees_ball || memory->ball_ns == 0) {
        memory->ball_ns = now;
        memory->ball_dir = percept.ball_dir;
    }
    percept.vanished_dir = memory->ball_dir;
    percept.has_just_lost = now - memory->ball_ns < SPIN_SEARCH || !world->senses.located;
    listen(&percept, &world->senses, state, in->settings->params.onboard.radius);
    return percept;
}

static bool can_shoot(const WorldFrame *world, const Percept *percept)
{
    const Vec2 way = vec2_sub(field_goal(&world->field, THEIR_END), world->ball.state.position);
    const float range = vec2_length(way);
    return percept->has_ball && range < SHOOTING_RANGE &&
           minf(percept->left_gap, percept->right_gap) > range - world->field.goal_half_width &&
           fabsf(percept->goal_dir * DEGREE) * range <
               0.4f * world->field.goal_half_width * fabsf(way.x) / range;
}

void reactive_decide(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const Robot *robot = onboard_robot(world);
    if (!robot || !onboard_may_play(&world->game) || world->game.phase == PHASE_PLACEMENT) {
        return;
    }
    Memory *memory = (Memory *)in->mind->memory;
    const Percept percept = perceive(in, robot, memory);
    const struct Rule *rule = RULES;
    while (!rule->holds(&percept) || (rule->zone != ANY_ZONE && rule->zone != (int)percept.zone)) {
        rule++;
    }
    const float turn = rule->turn(&percept) + (percept.is_far ? rule->far : rule->near) / 2;
    const float to_ball =
        percept.sees_ball && !percept.has_ball
            ? vec2_distance(robot->state.position, world->ball.state.position) + BALL_ROOM
            : INFINITY;
    const float room = minf(minf(percept.left_gap, percept.right_gap), minf(to_ball, 10));
    const uint32_t id = (uint32_t)(robot - world->ours);
    debug_reason(in->debug, id, rule->name);
    intents[id] = (Intent){
        true,
        .role = ROLE_ATTACKER,
        .skill = SKILL_STEER,
        .kick = {can_shoot(world, &percept) ? in->settings->params.robot.max_kick_speed : 0,
                 .dribble = true},
        .pace = {rule->on_the_spot ? 0 : SPEED_K * square(room), TURN_GAIN * turn * DEGREE},
        .gaze = lookout_step(&memory->lookout, in, robot, NULL)};
}

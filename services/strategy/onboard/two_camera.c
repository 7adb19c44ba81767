/* The body's behaviours, which the lower camera serves. Each has its number in the paper. */
#include "libshared/base/array.h"
#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/physics/ball.h"
#include "libshared/physics/robot.h"
#include "services/strategy/onboard/lookout.h"
#include "services/strategy/onboard/onboard.h"

#define SEARCH_SPIN 3.0f
/* A search turns this far before it tries another place. */
#define SEARCH_TURN (2.5f * PI)
/* Gaps kept from an opponent and from a ball that is being driven round. */
#define ROBOT_GAP 0.16f
#define BALL_GAP 0.12f
/* The ball is collected from within this angle of straight behind it, and this far back. */
#define BEHIND 1.0f
#define RUN_UP 0.35f
#define COLLECTING_SPEED 0.45f
#define ROLLING 0.25f
#define SHOOTING_RANGE 3.0f
/* An opponent this near the line of a shot could get a wheel to it. */
#define GUARDED 0.9f
#define POINT_BLANK 1.0f
#define GOAL_IS_FRESH (600 * MILLISECOND)
#define GOAL_IS_LOST (3 * SECOND)
#define PASS_SPEED 2.0f
#define SET_DOWN 0.05f
/* Shares of the angular acceleration that a turn counts on, without the ball and with it. */
#define TURNING 0.6f
#define CARRYING 0.2f
#define TURN_GAIN 4.5f

typedef struct {
    Lookout lookout;
    /* Of the search, since it began or last moved on, and how often it has. */
    float turned, heading;
    uint32_t moves;
    /* It has got behind the ball; it has put the ball down. */
    bool collecting, has_set_down;
    /* Which way round it last passed something: +1 keeps it on the right. */
    float side;
} Attack;

typedef struct {
    const WorldFrame *world;
    const RobotState *robot;
    RobotParams limits;
    float radius;
    bool has_ball;
    Attack *attack;
    Intent *intent;
} Turn;

_Static_assert(sizeof(Attack) <= MIND_BYTES, "the attack's memory must fit");

static float error_to(const Turn *turn, Vec2 point)
{
    return vec2_angle(robot_local(turn->robot, point));
}

/* It turns as fast as it can still stop turning, and drives once it faces roughly the right way. */
static void steer_to(const Turn *turn, Vec2 point, float speed)
{
    const float error = error_to(turn, point);
    const float braking =
        (turn->has_ball ? CARRYING : TURNING) * turn->limits.max_spin_acceleration;
    const float spin = minf(sqrtf(2 * braking * fabsf(error)), TURN_GAIN * fabsf(error));
    turn->intent->pace = (Pace){speed * ramp(fabsf(error), 1.1f, 0.4f), copysignf(spin, error)};
}

/* The speed from which it can slow to `arrival` over a distance. */
static float speed_for(const Turn *turn, float distance, float arrival)
{
    return minf(sqrtf(square(arrival) + 1.4f * turn->limits.max_acceleration * maxf(distance, 0)),
                turn->limits.max_speed);
}

/* The nearest opponent that is within `reach` of a way, and not behind its start. */
static const Robot *opponent_on(const WorldFrame *world, Vec2 from, Vec2 to, float reach)
{
    const Robot *nearest = NULL;
    for (const Robot *other = world->theirs; other < world->theirs + MAX_ROBOTS; other++) {
        const Vec2 place = other->state.position;
        if (other->present && vec2_dot(vec2_sub(place, from), vec2_sub(to, from)) > 0 &&
            segment_distance(from, to, place) < reach &&
            (!nearest ||
             vec2_distance(from, place) < vec2_distance(from, nearest->state.position))) {
            nearest = other;
        }
    }
    return nearest;
}

/* A point on the tangent that passes a circle, on the side that the way already favours. */
static Vec2 round_circle(Vec2 from, Vec2 to, Vec2 centre, float radius, float *side)
{
    const Vec2 ray = vec2_direction(from, centre);
    *side = vec2_cross(ray, vec2_direction(from, to)) + 0.1f * *side > 0 ? 1 : -1;
    return vec2_add(from,
                    vec2_rotate(ray, *side * asinf(minf(radius / vec2_distance(from, centre), 1))));
}

/* Where to head from a place, to get to another past any opponent. */
static Vec2 way_to(const Turn *turn, Vec2 from, Vec2 to, bool *avoids)
{
    const float room = 2 * turn->radius + ROBOT_GAP;
    const Robot *opponent = opponent_on(turn->world, from, to, room);
    *avoids = opponent && vec2_distance(from, opponent->state.position) < vec2_distance(from, to);
    return *avoids ? round_circle(from, to, opponent->state.position, room, &turn->attack->side)
                   : to;
}

static bool is_placing(const Turn *turn)
{
    return turn->world->game.phase == PHASE_PLACEMENT;
}

static Vec2 destination(const Turn *turn)
{
    return is_placing(turn) ? turn->world->game.restart_point
                            : field_goal(&turn->world->field, THEIR_END);
}

/* The body turns until the ball is seen. With too little known, as the paper has it, all else
 * waits. */
static const char *find(const Turn *turn)
{
    static const Vec2 PLACES[] = {
        {0, 0}, {0.6f, 0.5f}, {0.6f, -0.5f}, {-0.6f, -0.5f}, {-0.6f, 0.5f}};
    Attack *attack = turn->attack;
    const Vec2 share = PLACES[attack->moves % COUNT_OF(PLACES)];
    const Vec2 place = {share.x * turn->world->field.half_size.x,
                        share.y * turn->world->field.half_size.y};
    attack->collecting = false;
    attack->turned += angle_wrap(turn->robot->heading - attack->heading);
    if (attack->turned > SEARCH_TURN && turn->world->senses.located) {
        *turn->intent = (Intent){true, .skill = SKILL_GO_TO, .target = place};
        if (vec2_distance(turn->robot->position, place) < 4 * turn->radius) {
            attack->turned = 0;
            attack->moves++;
        }
        return "B1.1 find the ball elsewhere";
    }
    turn->intent->pace.spin = SEARCH_SPIN;
    return turn->world->ball.present ? "B1.2 find their goal" : "B1.1 find the ball";
}

static const char *meet_rolling_ball(const Turn *turn)
{
    const WorldFrame *world = turn->world;
    for (int tenth = 1; tenth < 40; tenth++) {
        const float time_s = (float)tenth / 10;
        const Vec2 point = ball_after(world->ball.state, &world->ball_model, time_s).position;
        if (vec2_distance(turn->robot->position, point) <
            turn->radius + time_s * turn->limits.max_speed * 0.7f) {
            steer_to(turn, point, turn->limits.max_speed);
            return "B2.4 intercept";
        }
    }
    steer_to(turn, world->ball.state.position, 0);
    return "B2.5 track the ball";
}

static const char *approach(const Turn *turn)
{
    Attack *attack = turn->attack;
    const Vec2 here = turn->robot->position;
    const Vec2 ball = turn->world->ball.state.position;
    bool avoids = false;
    const Vec2 onwards = vec2_direction(ball, way_to(turn, ball, destination(turn), &avoids));
    const float off = vec2_turn(onwards, vec2_direction(here, ball));
    const Vec2 spot = vec2_along(ball, vec2_rotate(onwards, clampf(off, -BEHIND / 2, BEHIND / 2)),
                                 -turn->radius - RUN_UP);
    const bool walled = !field_contains(&turn->world->field, spot, 0);
    attack->collecting = walled || fabsf(off) < (attack->collecting ? 1.5f * BEHIND : BEHIND);
    float side = attack->side;
    Vec2 point = way_to(turn, here, attack->collecting ? ball : spot, &avoids);
    attack->side = avoids ? attack->side : side;
    if (!attack->collecting && !avoids &&
        segment_distance(here, spot, ball) < turn->radius + BALL_GAP) {
        point = round_circle(here, spot, ball, turn->radius + BALL_GAP, &side);
    }
    const float gap = vec2_distance(here, ball) - turn->radius;
    if (avoids || !attack->collecting) {
        steer_to(turn, point, speed_for(turn, vec2_distance(here, spot) - RUN_UP, ROLLING));
        return avoids ? "B2.1 avoid without the ball" : "B2.2 take position";
    }
    /* It comes no nearer than leaves time to bring the mouth round to the ball. */
    const float error = fabsf(error_to(turn, ball));
    steer_to(turn, ball,
             speed_for(turn, gap - 0.5f * error, COLLECTING_SPEED * ramp(error, 0.35f, 0.1f)));
    return error > 0.4f ? "B2.8 turn" : "B2.3 collect";
}

static void kick_at(const Turn *turn, Vec2 point, float width, float speed)
{
    steer_to(turn, point, turn->limits.max_speed);
    const float miss = (error_to(turn, point) - 0.05f * turn->robot->spin) *
                       vec2_distance(turn->robot->position, point);
    turn->intent->kick.speed = fabsf(miss) < width ? speed : 0;
}

static const char *set_down(const Turn *turn)
{
    const float left = vec2_distance(turn->world->ball.state.position, destination(turn));
    const bool stopped = vec2_length(turn->robot->velocity) < 0.02f;
    turn->attack->has_set_down |= stopped && left < 2 * SET_DOWN;
    if (turn->attack->has_set_down) {
        const bool clear = vec2_distance(turn->robot->position, turn->world->ball.state.position) >
                           turn->radius + RUN_UP;
        *turn->intent = (Intent){true, .skill = SKILL_STEER, .pace.speed = clear ? 0 : -ROLLING};
    } else if (left > SET_DOWN) {
        steer_to(turn, destination(turn), speed_for(turn, left / 2 - SET_DOWN, 0.1f));
    }
    return "B3.4.4 set down";
}

static const char *control(const Turn *turn)
{
    const WorldFrame *world = turn->world;
    const Vec2 ball = world->ball.state.position;
    const Vec2 goal = destination(turn);
    const float range = vec2_distance(ball, goal);
    const Robot *guard = opponent_on(world, vec2_towards(ball, goal, -BALL_GAP), goal,
                                     range < POINT_BLANK ? turn->radius + BALL_GAP : GUARDED);
    bool avoids = false;
    const Vec2 point = way_to(turn, turn->robot->position, goal, &avoids);
    if (!field_contains(&world->field, ball, -BALL_GAP) &&
        fabsf(error_to(turn, vec2(0, 0))) > PI / 2 && range > POINT_BLANK) {
        turn->intent->pace.speed = -ROLLING;
        return "B3.4.3 dig out";
    }
    if (is_placing(turn) && !avoids) {
        return set_down(turn);
    }
    if (!is_placing(turn) && guard && world->senses.has_mate &&
        vec2_distance(world->senses.mate, goal) < range &&
        !opponent_on(world, ball, world->senses.mate, turn->radius + ROBOT_GAP)) {
        kick_at(turn, world->senses.mate, turn->radius / 2, PASS_SPEED);
        return "B3.4.2 pass";
    }
    const bool sees_goal = world->stamp.now_ns - world->senses.their_goal_ns < GOAL_IS_FRESH;
    if (!is_placing(turn) && !guard && range < SHOOTING_RANGE &&
        (sees_goal || range < POINT_BLANK)) {
        kick_at(turn, goal, 0.45f * world->field.goal_half_width * fabsf(goal.x - ball.x) / range,
                turn->limits.max_kick_speed);
        return "B3.4.1 shoot";
    }
    if (world->stamp.now_ns - world->senses.their_goal_ns > GOAL_IS_LOST && !avoids && !guard) {
        turn->intent->pace.spin =
            copysignf(SEARCH_SPIN, turn->robot->spin + 0.05f * error_to(turn, goal));
        return "B3.2 dribble, seeking the goal";
    }
    steer_to(turn, point, turn->limits.max_speed);
    return avoids ? "B3.3 dribble round the obstacle" : "B3.1 dribble straight";
}

static const char *behave(const Turn *turn)
{
    const WorldFrame *world = turn->world;
    turn->attack->has_set_down &= is_placing(turn);
    if (turn->attack->has_set_down) {
        return set_down(turn);
    }
    if (!world->ball.present || !world->senses.located) {
        return find(turn);
    }
    turn->attack->turned = 0;
    turn->intent->kick.dribble = true;
    if (turn->has_ball) {
        return control(turn);
    }
    return vec2_length(world->ball.state.velocity) > ROLLING ? meet_rolling_ball(turn)
                                                             : approach(turn);
}

void two_camera_decide(const StrategyInput *in, Intent *intents)
{
    const Robot *robot = onboard_robot(in->world);
    if (!robot || !onboard_may_play(&in->world->game)) {
        return;
    }
    const uint32_t id = (uint32_t)(robot - in->world->ours);
    const Params *params = &in->settings->params;
    Attack *attack = (Attack *)in->mind->memory;
    const Turn turn = {
        in->world, &robot->state, robot_params(params, id), params->onboard.radius, robot->has_ball,
        attack,    &intents[id]};
    intents[id] = (Intent){true, .skill = SKILL_STEER};
    debug_reason(in->debug, id, behave(&turn));
    attack->heading = robot->state.heading;
    intents[id].role = ROLE_ATTACKER;
    intents[id].gaze = lookout_step(
        &attack->lookout, in, robot,
        opponent_on(in->world, robot->state.position, destination(&turn), 2 * GUARDED));
}

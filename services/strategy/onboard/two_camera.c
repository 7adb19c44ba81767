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

/* What every behaviour is given. Each fills the intent, and returns its own name. */
typedef struct {
    const WorldFrame *world;
    const RobotState *robot;
    RobotParams limits;
    float radius;
    bool has_ball;
    Attack *attack;
    Intent *intent;
} Moment;

static_assert(sizeof(Attack) <= MIND_BYTES, "the attack's memory must fit");

static float error_to(const Moment *moment, Vec2 point)
{
    return vec2_angle(robot_local(moment->robot, point));
}

/* It turns as fast as it can still stop turning, and drives once it faces roughly the right way. */
static void steer_to(const Moment *moment, Vec2 point, float speed)
{
    const float error = error_to(moment, point);
    const float braking =
        (moment->has_ball ? CARRYING : TURNING) * moment->limits.max_spin_acceleration;
    const float spin = minf(sqrtf(2 * braking * fabsf(error)), TURN_GAIN * fabsf(error));
    moment->intent->pace = (Pace){speed * ramp(fabsf(error), 1.1f, 0.4f), copysignf(spin, error)};
}

/* The speed from which it can slow to `arrival` over a distance. */
static float speed_for(const Moment *moment, float distance, float arrival)
{
    return minf(sqrtf(square(arrival) + 1.4f * moment->limits.max_acceleration * maxf(distance, 0)),
                moment->limits.max_speed);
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
static Vec2 way_to(const Moment *moment, Vec2 from, Vec2 to, bool *avoids)
{
    const float room = 2 * moment->radius + ROBOT_GAP;
    const Robot *opponent = opponent_on(moment->world, from, to, room);
    *avoids = opponent && vec2_distance(from, opponent->state.position) < vec2_distance(from, to);
    return *avoids ? round_circle(from, to, opponent->state.position, room, &moment->attack->side)
                   : to;
}

static bool is_placing(const Moment *moment)
{
    return moment->world->game.phase == PHASE_PLACEMENT;
}

static Vec2 destination(const Moment *moment)
{
    return is_placing(moment) ? moment->world->game.restart_point
                              : field_goal(&moment->world->field, THEIR_END);
}

/* The body turns until the ball is seen. With too little known, as the paper has it, all else
 * waits. */
static const char *find(const Moment *moment)
{
    static const Vec2 PLACES[] = {
        {0, 0}, {0.6f, 0.5f}, {0.6f, -0.5f}, {-0.6f, -0.5f}, {-0.6f, 0.5f}};
    Attack *attack = moment->attack;
    const Vec2 share = PLACES[attack->moves % COUNT_OF(PLACES)];
    const Vec2 place = {share.x * moment->world->field.half_size.x,
                        share.y * moment->world->field.half_size.y};
    attack->collecting = false;
    attack->turned += angle_wrap(moment->robot->heading - attack->heading);
    if (attack->turned > SEARCH_TURN && moment->world->senses.located) {
        *moment->intent = (Intent){true, .skill = SKILL_GO_TO, .target = place};
        if (vec2_distance(moment->robot->position, place) < 4 * moment->radius) {
            attack->turned = 0;
            attack->moves++;
        }
        return "B1.1 find the ball elsewhere";
    }
    moment->intent->pace.spin = SEARCH_SPIN;
    return moment->world->ball.present ? "B1.2 find their goal" : "B1.1 find the ball";
}

static const char *meet_rolling_ball(const Moment *moment)
{
    const WorldFrame *world = moment->world;
    for (int tenth = 1; tenth < 40; tenth++) {
        const float time_s = (float)tenth / 10;
        const Vec2 point = ball_after(world->ball.state, &world->ball_model, time_s).position;
        if (vec2_distance(moment->robot->position, point) <
            moment->radius + time_s * moment->limits.max_speed * 0.7f) {
            steer_to(moment, point, moment->limits.max_speed);
            return "B2.4 intercept";
        }
    }
    steer_to(moment, world->ball.state.position, 0);
    return "B2.5 track the ball";
}

static const char *approach(const Moment *moment)
{
    Attack *attack = moment->attack;
    const Vec2 here = moment->robot->position;
    const Vec2 ball = moment->world->ball.state.position;
    bool avoids = false;
    const Vec2 onwards = vec2_direction(ball, way_to(moment, ball, destination(moment), &avoids));
    const float off = vec2_turn(onwards, vec2_direction(here, ball));
    const Vec2 spot = vec2_along(ball, vec2_rotate(onwards, clampf(off, -BEHIND / 2, BEHIND / 2)),
                                 -moment->radius - RUN_UP);
    const bool walled = !field_contains(&moment->world->field, spot, 0);
    attack->collecting = walled || fabsf(off) < (attack->collecting ? 1.5f * BEHIND : BEHIND);
    float side = attack->side;
    Vec2 point = way_to(moment, here, attack->collecting ? ball : spot, &avoids);
    attack->side = avoids ? attack->side : side;
    if (!attack->collecting && !avoids &&
        segment_distance(here, spot, ball) < moment->radius + BALL_GAP) {
        point = round_circle(here, spot, ball, moment->radius + BALL_GAP, &side);
    }
    const float gap = vec2_distance(here, ball) - moment->radius;
    if (avoids || !attack->collecting) {
        steer_to(moment, point, speed_for(moment, vec2_distance(here, spot) - RUN_UP, ROLLING));
        return avoids ? "B2.1 avoid without the ball" : "B2.2 take position";
    }
    /* It comes no nearer than leaves time to bring the mouth round to the ball. */
    const float error = fabsf(error_to(moment, ball));
    steer_to(moment, ball,
             speed_for(moment, gap - 0.5f * error, COLLECTING_SPEED * ramp(error, 0.35f, 0.1f)));
    return error > 0.4f ? "B2.8 turn" : "B2.3 collect";
}

static void kick_at(const Moment *moment, Vec2 point, float width, float speed)
{
    steer_to(moment, point, moment->limits.max_speed);
    const float miss = (error_to(moment, point) - 0.05f * moment->robot->spin) *
                       vec2_distance(moment->robot->position, point);
    moment->intent->kick.speed = fabsf(miss) < width ? speed : 0;
}

static const char *set_down(const Moment *moment)
{
    const float left = vec2_distance(moment->world->ball.state.position, destination(moment));
    const bool stopped = vec2_length(moment->robot->velocity) < 0.02f;
    moment->attack->has_set_down |= stopped && left < 2 * SET_DOWN;
    if (moment->attack->has_set_down) {
        const bool clear =
            vec2_distance(moment->robot->position, moment->world->ball.state.position) >
            moment->radius + RUN_UP;
        *moment->intent = (Intent){true, .skill = SKILL_STEER, .pace.speed = clear ? 0 : -ROLLING};
    } else if (left > SET_DOWN) {
        steer_to(moment, destination(moment), speed_for(moment, left / 2 - SET_DOWN, 0.1f));
    }
    return "B3.4.4 set down";
}

static const char *control(const Moment *moment)
{
    const WorldFrame *world = moment->world;
    const Vec2 ball = world->ball.state.position;
    const Vec2 goal = destination(moment);
    const float range = vec2_distance(ball, goal);
    const Robot *guard = opponent_on(world, vec2_towards(ball, goal, -BALL_GAP), goal,
                                     range < POINT_BLANK ? moment->radius + BALL_GAP : GUARDED);
    bool avoids = false;
    const Vec2 point = way_to(moment, moment->robot->position, goal, &avoids);
    if (!field_contains(&world->field, ball, -BALL_GAP) &&
        fabsf(error_to(moment, vec2(0, 0))) > PI / 2 && range > POINT_BLANK) {
        moment->intent->pace.speed = -ROLLING;
        return "B3.4.3 dig out";
    }
    if (is_placing(moment) && !avoids) {
        return set_down(moment);
    }
    if (!is_placing(moment) && guard && world->senses.has_mate &&
        vec2_distance(world->senses.mate, goal) < range &&
        !opponent_on(world, ball, world->senses.mate, moment->radius + ROBOT_GAP)) {
        kick_at(moment, world->senses.mate, moment->radius / 2, PASS_SPEED);
        return "B3.4.2 pass";
    }
    const bool sees_goal = world->stamp.now_ns - world->senses.their_goal_ns < GOAL_IS_FRESH;
    if (!is_placing(moment) && !guard && range < SHOOTING_RANGE &&
        (sees_goal || range < POINT_BLANK)) {
        kick_at(moment, goal, 0.45f * world->field.goal_half_width * fabsf(goal.x - ball.x) / range,
                moment->limits.max_kick_speed);
        return "B3.4.1 shoot";
    }
    if (world->stamp.now_ns - world->senses.their_goal_ns > GOAL_LOST && !avoids && !guard) {
        moment->intent->pace.spin =
            copysignf(SEARCH_SPIN, moment->robot->spin + 0.05f * error_to(moment, goal));
        return "B3.2 dribble, seeking the goal";
    }
    steer_to(moment, point, moment->limits.max_speed);
    return avoids ? "B3.3 dribble round the obstacle" : "B3.1 dribble straight";
}

static const char *behave(const Moment *moment)
{
    const WorldFrame *world = moment->world;
    moment->attack->has_set_down &= is_placing(moment);
    if (moment->attack->has_set_down) {
        return set_down(moment);
    }
    if (!world->ball.present || !world->senses.located) {
        return find(moment);
    }
    moment->attack->turned = 0;
    moment->intent->kick.dribble = true;
    if (moment->has_ball) {
        return control(moment);
    }
    return vec2_length(world->ball.state.velocity) > ROLLING ? meet_rolling_ball(moment)
                                                             : approach(moment);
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
    const Moment moment = {
        in->world, &robot->state, robot_params(params, id), params->onboard.radius, robot->has_ball,
        attack,    &intents[id]};
    intents[id] = (Intent){true, .skill = SKILL_STEER};
    debug_reason(in->debug, id, behave(&moment));
    attack->heading = robot->state.heading;
    intents[id].role = ROLE_ATTACKER;
    intents[id].gaze = lookout_step(
        &attack->lookout, in, robot,
        opponent_on(in->world, robot->state.position, destination(&moment), 2 * GUARDED));
}

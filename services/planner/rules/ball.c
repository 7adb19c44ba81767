/* What may be done with the ball. */
#include "libshared/physics/contact.h"
#include "libshared/physics/kicks.h"
#include "services/planner/rules/rule.h"

/* The rules allow 6.5 m/s, but a referee's measure overshoots. */
#define FASTEST_BALL 5.85f
/* A gripped ball leaves without a rebound or a hop. */
#define FASTEST_FROM_GRIP 6.2f
#define MEMORY (100 * MILLISECOND)
/* A restart must send the ball clear of its taker. */
#define SLOWEST_RESTART 1.5f
/* The taker comes at this speed, from this far. */
#define RESTART_APPROACH 0.5f
#define RUN_UP 0.4f
#define CLEAR_OF_BALL 0.1f
/* The rules allow a metre. */
#define LONGEST_DRIBBLE 0.8f
#define LETTING_GO_S 0.15f
#define VISIBLE_GAP 0.03f

/* The world is ahead of the ball by the command's delay, and may already show it stopped. */
static float closing_speed(Ruling *ruling, Vec2 ahead)
{
    const WorldFrame *world = ruling->world;
    Encounter *encounter = ruling->encounter;
    const Vec2 closing =
        vec2_sub(world->ours[ruling->id].state.velocity, world->ball.state.velocity);
    /* All of it counts, since a slanting ball may come off the corner of the mouth. */
    const float speed = vec2_dot(closing, ahead) > 0 ? vec2_length(closing) : 0;
    if (speed > 0.9f * encounter->closing_speed ||
        world->stamp.now_ns - encounter->closing_ns > MEMORY) {
        encounter->closing_speed = speed;
        encounter->closing_ns = world->stamp.now_ns;
    }
    return encounter->closing_speed;
}

void limit_ball_speed(Ruling *ruling)
{
    const RobotState *robot = &ruling->world->ours[ruling->id].state;
    Kicker *kicker = &ruling->request->kicker;
    kicker->speed = clampf(kicker->speed, 0, ruling->robot->max_kick_speed);
    if (kicker->speed == 0) {
        return;
    }
    const Vec2 ahead = vec2_polar(robot->heading, 1);
    const bool gripped = ruling->robot->firm_dribbler && ruling->world->ours[ruling->id].has_ball;
    const Impact impact = {ruling->world->ball.state.velocity, robot->velocity};
    const float sideways = vec2_cross(ahead, kick_outcome(impact, ahead, *kicker));
    const float most =
        sqrtf(maxf(square(gripped ? FASTEST_FROM_GRIP : FASTEST_BALL) - square(sideways), 0)) -
        maxf(maxf(vec2_dot(ahead, robot->velocity),
                  vec2_dot(ahead, ruling->world->ball.state.velocity)),
             0) -
        (gripped ? 0 : HARDEST_REBOUND * closing_speed(ruling, ahead));
    if (kicker->speed > most) {
        kicker->speed = maxf(most, 0);
        ruling_report(ruling, CORRECTION_BALL_SPEED);
    }
}

/* Whether the kicker is armed, with the ball straight ahead of it. */
static bool is_about_to_kick(const Ruling *ruling)
{
    const Vec2 ball =
        robot_local(&ruling->world->ours[ruling->id].state, ruling->world->ball.state.position);
    return ruling->request->kicker.speed > 0 && ball.x > 0 && fabsf(ball.y) < MOUTH_HALF_WIDTH;
}

void touch_once(Ruling *ruling)
{
    const WorldFrame *world = ruling->world;
    const Game *game = &world->game;
    Kicker *kicker = &ruling->request->kicker;
    if (game->barred >> ruling->id & 1) {
        ruling_forbid_ball(ruling, CLEAR_OF_BALL, CORRECTION_DOUBLE_TOUCH);
    }
    if (!game->ours || (game->phase != PHASE_KICKOFF && game->phase != PHASE_FREE_KICK)) {
        return;
    }
    if (!is_about_to_kick(ruling)) {
        ruling_forbid_ball(ruling, BALL_RADIUS, CORRECTION_DOUBLE_TOUCH);
        return;
    }
    *kicker = (Kicker){maxf(kicker->speed, SLOWEST_RESTART), kicker->chip};
    if (vec2_distance(ruling->course->start.position, world->ball.state.position) < RUN_UP) {
        ruling_limit_speed(ruling, RESTART_APPROACH, CORRECTION_DOUBLE_TOUCH);
    }
}

/* When two robots have the ball between them, the world's last touch passes to and fro, but each
 * is dribbling. */
static bool find_dribble(Ruling *ruling, Vec2 *from)
{
    const WorldFrame *world = ruling->world;
    const Game *game = &world->game;
    const Robot *robot = &world->ours[ruling->id];
    const Vec2 ball = world->ball.state.position;
    Encounter *encounter = ruling->encounter;
    const bool lasting =
        encounter->contact_ns != 0 && world->stamp.now_ns - encounter->contact_ns < MEMORY;
    const bool touching = world->ball.present && robot_holds(&robot->state, ball, VISIBLE_GAP);
    const bool credited = game->dribbling && game->last_touch.team == world->view.team &&
                          game->last_touch.robot == ruling->id;
    if (touching) {
        encounter->contact_from =
            lasting && game->phase != PHASE_PLACEMENT ? encounter->contact_from : ball;
        encounter->contact_ns = world->stamp.now_ns;
    }
    const bool longer = touching && (!credited || vec2_distance(ball, encounter->contact_from) >
                                                      vec2_distance(ball, game->dribble_from));
    *from = longer ? encounter->contact_from : game->dribble_from;
    return (touching || credited) && game->phase != PHASE_PLACEMENT;
}

void limit_dribbling(Ruling *ruling)
{
    const WorldFrame *world = ruling->world;
    const Game *game = &world->game;
    const bool catching =
        ruling->request->kicker.dribble && ruling->id != game->keeper &&
        vec2_distance(world->ball.state.position, ruling->course->start.position) < LONGEST_DRIBBLE;
    /* A robot that takes the ball must be able to stop in what it may dribble. */
    if (catching && game->phase != PHASE_PLACEMENT) {
        ruling_limit_speed(ruling,
                           sqrtf(1.6f * LONGEST_DRIBBLE * ruling->course->limits.acceleration),
                           CORRECTION_DRIBBLING);
    }
    Vec2 from;
    if (!find_dribble(ruling, &from)) {
        return;
    }
    /* The ball may swing round the robot, so it is the robot that is kept near. */
    const Vec2 wanted = vec2_sub(ruling->course->target, from);
    if (vec2_length(wanted) > LONGEST_DRIBBLE) {
        ruling_move_target(ruling, vec2_add(from, vec2_limit(wanted, LONGEST_DRIBBLE)),
                           CORRECTION_DRIBBLING);
        ruling->course->arrival_s = 0;
    }
    if (vec2_distance(vec2_along(world->ball.state.position, world->ours[ruling->id].state.velocity,
                                 LETTING_GO_S),
                      from) > LONGEST_DRIBBLE &&
        !is_about_to_kick(ruling)) {
        ruling_forbid_ball(ruling, CLEAR_OF_BALL, CORRECTION_DRIBBLING);
    }
}

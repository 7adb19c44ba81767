/* What may be done with the ball. */
#include "libshared/physics/contact.h"
#include "services/planner/rules/rule.h"

#define FASTEST_BALL 6.35f
#define APPROACH_LASTS (100 * MILLISECOND)
/* A restart must send the ball clear of its taker. */
#define SLOWEST_RESTART 1.5f
#define RESTART_APPROACH 0.5f
#define CLEAR_OF_BALL 0.1f
/* The rules allow a metre. */
#define LONGEST_DRIBBLE 0.8f

/* The world is ahead of the ball by the command's delay, and may already show it stopped. */
static float closing_speed(Ruling *ruling, Vec2 ahead)
{
    const WorldFrame *world = ruling->world;
    Approach *approach = ruling->approach;
    const float speed = vec2_dot(
        vec2_sub(world->ours[ruling->id].state.velocity, world->ball.state.velocity), ahead);
    if (speed > approach->speed / 2 || world->stamp.now_ns - approach->time_ns > APPROACH_LASTS) {
        *approach = (Approach){maxf(speed, 0), world->stamp.now_ns};
    }
    return approach->speed;
}

void limit_ball_speed(Ruling *ruling)
{
    const RobotState *robot = &ruling->world->ours[ruling->id].state;
    Kicker *kicker = &ruling->request->kicker;
    kicker->speed =
        clampf(kicker->speed, 0, robot_params(ruling->params, ruling->id).max_kick_speed);
    if (kicker->speed == 0) {
        return;
    }
    const Vec2 ahead = vec2_polar(robot->heading, 1);
    const float sideways = KICK_SIDE_KEEP * vec2_cross(ahead, ruling->world->ball.state.velocity);
    const float most = sqrtf(maxf(square(FASTEST_BALL) - square(sideways), 0)) -
                       maxf(vec2_dot(ahead, robot->velocity), 0) -
                       HARDEST_REBOUND * closing_speed(ruling, ahead);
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
    if (vec2_distance(ruling->course->start.position, world->ball.state.position) < 0.4f) {
        ruling_limit_speed(ruling, RESTART_APPROACH, CORRECTION_DOUBLE_TOUCH);
    }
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
    if (!game->dribbling || game->last_touch.team != world->view.team ||
        game->last_touch.robot != ruling->id || game->phase == PHASE_PLACEMENT) {
        return;
    }
    /* The ball may swing round the robot, so it is the robot that is kept near. */
    const Vec2 wanted = vec2_sub(ruling->course->target, game->dribble_from);
    if (vec2_length(wanted) > LONGEST_DRIBBLE) {
        ruling_move_target(ruling,
                           vec2_add(game->dribble_from, vec2_limit(wanted, LONGEST_DRIBBLE)),
                           CORRECTION_DRIBBLING);
        ruling->course->arrival_s = 0;
    }
    if (vec2_distance(world->ball.state.position, game->dribble_from) > LONGEST_DRIBBLE &&
        !is_about_to_kick(ruling)) {
        ruling_forbid_ball(ruling, CLEAR_OF_BALL, CORRECTION_DRIBBLING);
    }
}

/* Where robots may be while play is stopped or about to restart. */
#include "services/planner/rules/rule.h"

#define STOP_SPEED (STOP_SPEED_LIMIT - 0.2f)
#define CIRCLE_RADIUS 0.5f
#define BEHIND_PENALTY 1.0f
/* How near a robot that is about to take a kick may wait. */
#define READY_DISTANCE 0.07f
/* A robot this far over a line is on its way back, and gets there by the usual ways. */
#define FAR_OVER 0.04f
#define WELL_BEHIND 0.55f
#define SWEEP_S 1.0f
/* No rule keeps us from our own placement, but the placer needs room. */
#define PLACER_ROOM 0.3f
/* A ball that has not been seen for this long may be this far from where it is thought to be. */
#define BALL_HIDDEN (100 * MILLISECOND)
#define HIDDEN_DOUBT 0.1f
/* Half the side of a square that a kick-off's taker can be in, and still be in the circle. */
#define IN_CIRCLE 0.42f

void slow_down_in_stop(Ruling *ruling)
{
    if (ruling->world->game.phase == PHASE_STOP) {
        ruling_limit_speed(ruling, STOP_SPEED, CORRECTION_STOP_SPEED);
    }
}

void keep_from_a_dead_ball(Ruling *ruling)
{
    const Game *game = &ruling->world->game;
    const bool preparing =
        game->phase == PHASE_PREPARE_KICKOFF || game->phase == PHASE_PREPARE_PENALTY;
    if (game->phase == PHASE_PLAY || (game->phase == PHASE_PENALTY && game->ball_in_play) ||
        (game->ours && !preparing)) {
        return;
    }
    const float doubt =
        ruling->world->stamp.now_ns - ruling->world->ball.seen_ns > BALL_HIDDEN ? HIDDEN_DOUBT : 0;
    ruling_forbid_ball(
        ruling, game->ours ? READY_DISTANCE : STOP_BALL_DISTANCE + BALL_RADIUS + ALLOWANCE + doubt,
        CORRECTION_BALL_DISTANCE);
}

/* Keeps the whole robot on one side of a line across the field. */
static void keep_behind(Ruling *ruling, float line_x, float forbidden_end, Correction reason)
{
    const Course *course = ruling->course;
    const float edge = forbidden_end * line_x - ALLOWANCE;
    const Vec2 target = {forbidden_end *
                             minf(forbidden_end * course->target.x, edge - ROBOT_RADIUS),
                         course->target.y};
    const Vec2 far = vec2_scale(ruling->world->field.walls, 4);
    ruling_move_target(ruling, target, reason);
    if (forbidden_end * course->start.position.x < edge - ROBOT_RADIUS + FAR_OVER) {
        ruling_add_box(
            ruling,
            box_between(vec2(forbidden_end * edge, -far.y), vec2(forbidden_end * far.x, far.y)),
            reason);
    } else if (forbidden_end * course->target.x > edge - WELL_BEHIND) {
        /* Others may be waiting at the line, so it makes for a place behind them. */
        ruling_move_target(
            ruling, vec2(forbidden_end * (edge - WELL_BEHIND), course->start.position.y), reason);
    }
    ruling->offside |= forbidden_end * course->start.position.x > edge - ROBOT_RADIUS + FAR_OVER;
}

static void keep_to_half_or_circle(Ruling *ruling)
{
    const Course *course = ruling->course;
    const Vec2 far = vec2_scale(ruling->world->field.walls, 4);
    const Box legal = {.half = {IN_CIRCLE, IN_CIRCLE}};
    if (box_distance(legal, course->target) > -ROBOT_RADIUS) {
        ruling_move_target(
            ruling, vec2(minf(course->target.x, -ROBOT_RADIUS - ALLOWANCE), course->target.y),
            CORRECTION_OWN_HALF);
    }
    if (course->start.position.x < FAR_OVER - ROBOT_RADIUS ||
        box_distance(legal, course->start.position) < 0) {
        ruling_add_box(ruling, box_between(vec2(-ALLOWANCE, IN_CIRCLE), far), CORRECTION_OWN_HALF);
        ruling_add_box(ruling, box_between(vec2(-ALLOWANCE, -IN_CIRCLE), vec2(far.x, -far.y)),
                       CORRECTION_OWN_HALF);
        ruling_add_box(ruling, box_between(vec2(IN_CIRCLE, -far.y), far), CORRECTION_OWN_HALF);
    } else {
        keep_behind(ruling, 0, THEIR_END, CORRECTION_OWN_HALF);
    }
}

void line_up_for_kickoff(Ruling *ruling)
{
    const Game *game = &ruling->world->game;
    if (game->phase != PHASE_PREPARE_KICKOFF && game->phase != PHASE_KICKOFF) {
        return;
    }
    if (!game->ours || !ruling->is_taker) {
        keep_behind(ruling, 0, THEIR_END, CORRECTION_OWN_HALF);
        ruling_add_disc(ruling, vec2(0, 0), vec2(0, 0), CIRCLE_RADIUS + ALLOWANCE,
                        CORRECTION_CENTRE_CIRCLE);
    } else if (game->phase == PHASE_PREPARE_KICKOFF) {
        /* The rules give the taker the whole circle, but the game controller waits until every
         * robot is wholly in its own half. */
        keep_behind(ruling, 0, THEIR_END, CORRECTION_OWN_HALF);
    } else {
        keep_to_half_or_circle(ruling);
    }
}

static void touch_goal_line(Ruling *ruling)
{
    const Field *field = &ruling->world->field;
    const Vec2 goal = field_goal(field, OUR_END);
    const Vec2 room = {ROBOT_RADIUS - ALLOWANCE, field->goal_half_width - ROBOT_RADIUS - ALLOWANCE};
    const Vec2 offset = vec2_sub(ruling->course->target, goal);
    if (fabsf(offset.x) > room.x || fabsf(offset.y) > room.y) {
        ruling_move_target(ruling, vec2_add(goal, vec2_clamp(offset, room)), CORRECTION_PENALTY);
    }
    ruling->course->velocity = vec2(0, 0);
    ruling->course->arrival_s = 0;
}

void line_up_for_penalty(Ruling *ruling)
{
    const WorldFrame *world = ruling->world;
    const Game *game = &world->game;
    if ((game->phase != PHASE_PREPARE_PENALTY && game->phase != PHASE_PENALTY) ||
        (game->ours && ruling->is_taker)) {
        return;
    }
    if (!game->ours && ruling->id == game->keeper) {
        if (!game->ball_in_play) {
            touch_goal_line(ruling);
        }
        return;
    }
    const float attacked = game->ours ? THEIR_END : OUR_END;
    const float ball_x = world->ball.present && game->phase == PHASE_PREPARE_PENALTY
                             ? world->ball.state.position.x
                             : game->restart_point.x;
    keep_behind(ruling, ball_x - attacked * BEHIND_PENALTY, attacked, CORRECTION_PENALTY);
}

void clear_the_corridor(Ruling *ruling)
{
    const WorldFrame *world = ruling->world;
    const Game *game = &world->game;
    if (game->phase != PHASE_PLACEMENT ||
        (game->ours &&
         (ruling->is_taker || (ruling->request->touch_ball && ruling->id != game->keeper)))) {
        return;
    }
    /* A robot that fled with the ball in its mouth would take the corridor along for ever. */
    const RobotState *robot = &world->ours[ruling->id].state;
    if (world->ball.present && robot_holds(robot, world->ball.state.position, ALLOWANCE)) {
        ruling_move_target(
            ruling, vec2_add(robot->position, vec2_polar(robot->heading, -STOP_BALL_DISTANCE)),
            CORRECTION_BALL_DISTANCE);
        return;
    }
    /* A rolling ball sweeps the corridor along, and would herd robots against a wall. */
    const BallState *state = &world->ball.state;
    const float ahead_s = SWEEP_S * ramp(vec2_length(state->velocity), 2.0f, 2.6f);
    const Vec2 ball = world->ball.present
                          ? vec2_clamp(ball_after(*state, &world->ball_model, ahead_s).position,
                                       world->field.walls)
                          : game->restart_point;
    ruling->course->corridor =
        (Corridor){ball, game->restart_point,
                   (game->ours ? PLACER_ROOM : STOP_BALL_DISTANCE + ALLOWANCE) + ROBOT_RADIUS};
}

#include "services/world/game.h"

#include "libshared/league/referee.h"
#include "libshared/physics/contact.h"

/* The rules say 0.05 m; the rest allows for the cameras' noise. */
#define BALL_MOVED 0.07f
/* A referee may not yet count a nudge of theirs, and coming too soon is a foul. */
#define NUDGE_MOVED 0.15f
#define KICKED 0.8f
/* From a restart point that is only a guess, since the ball has not been seen at rest on it. */
#define GUESS_MOVED 0.3f
#define AT_REST 0.15f
#define JUST_SEEN (50 * MILLISECOND)
#define TAKER_REACH 0.4f
#define VISIBLE_GAP 0.05f
/* A restarted world sees the last kick again, at much the same time. */
#define SAME_KICK (50 * MILLISECOND)
#define KICKOFF_LIMIT (10 * SECOND)
#define PLACEMENT_LIMIT (30 * SECOND)
/* A free kick's limit is a kick-off's, except on a field whose half is longer than this. */
#define DIVISION_A_FROM 5.25f
#define DIVISION_A_KICK_LIMIT (5 * SECOND)
#define ACTION_GRID_S 0x1p-4f

typedef struct {
    Phase phase;
    Team team;
} Restart;

static const Restart RESTARTS[] = {
    [CALL_HALT] = {PHASE_HALT, TEAM_BLUE},
    [CALL_STOP] = {PHASE_STOP, TEAM_BLUE},
    [CALL_NORMAL_START] = {PHASE_KICKOFF, TEAM_BLUE},
    [CALL_FORCE_START] = {PHASE_PLAY, TEAM_BLUE},
    [CALL_KICKOFF_YELLOW] = {PHASE_PREPARE_KICKOFF, TEAM_YELLOW},
    [CALL_KICKOFF_BLUE] = {PHASE_PREPARE_KICKOFF, TEAM_BLUE},
    [CALL_PENALTY_YELLOW] = {PHASE_PREPARE_PENALTY, TEAM_YELLOW},
    [CALL_PENALTY_BLUE] = {PHASE_PREPARE_PENALTY, TEAM_BLUE},
    [CALL_DIRECT_YELLOW] = {PHASE_FREE_KICK, TEAM_YELLOW},
    [CALL_DIRECT_BLUE] = {PHASE_FREE_KICK, TEAM_BLUE},
    [CALL_INDIRECT_YELLOW] = {PHASE_FREE_KICK, TEAM_YELLOW},
    [CALL_INDIRECT_BLUE] = {PHASE_FREE_KICK, TEAM_BLUE},
    [CALL_TIMEOUT_YELLOW] = {PHASE_HALT, TEAM_YELLOW},
    [CALL_TIMEOUT_BLUE] = {PHASE_HALT, TEAM_BLUE},
    [CALL_GOAL_YELLOW] = {PHASE_STOP, TEAM_YELLOW},
    [CALL_GOAL_BLUE] = {PHASE_STOP, TEAM_BLUE},
    [CALL_PLACEMENT_YELLOW] = {PHASE_PLACEMENT, TEAM_YELLOW},
    [CALL_PLACEMENT_BLUE] = {PHASE_PLACEMENT, TEAM_BLUE},
};

static bool is_ours(Restart restart, Team us)
{
    return restart.team == us && restart.phase > PHASE_STOP && restart.phase != PHASE_PLAY;
}

static Restart restart_of(Call call, Call previous, Team us)
{
    if (call != CALL_NORMAL_START) {
        return RESTARTS[call];
    }
    const Restart prepared = RESTARTS[previous];
    if (prepared.phase == PHASE_PREPARE_PENALTY) {
        return (Restart){PHASE_PENALTY, prepared.team};
    }
    /* If we never heard what was prepared, taking it for their kick-off cannot be a foul. */
    return (Restart){PHASE_KICKOFF,
                     prepared.phase == PHASE_PREPARE_KICKOFF ? prepared.team : team_other(us)};
}

static bool is_timed(const Game *game)
{
    return game->phase == PHASE_PLACEMENT || game->phase == PHASE_PENALTY ||
           (game->phase >= PHASE_KICKOFF && !game->ball_in_play);
}

static float action_left_s(const Game *game, const RefereeFrame *referee, const Field *field,
                           Nanos now)
{
    if (referee->has_action_time) {
        return referee->action_left_s;
    }
    const bool quick = game->phase == PHASE_FREE_KICK && field->half_size.x > DIVISION_A_FROM;
    const Nanos limit = game->phase == PHASE_PLACEMENT ? PLACEMENT_LIMIT
                        : quick                        ? DIVISION_A_KICK_LIMIT
                                                       : KICKOFF_LIMIT;
    return maxf(seconds(game->since_ns + limit - now), -1);
}

static void read_sheets(Game *game, const RefereeFrame *referee, const Params *params, Team us,
                        Nanos now)
{
    const bool heard = referee_is_heard(referee, now);
    const TeamSheet *ours = referee_sheet(referee, us);
    const TeamSheet *theirs = referee_sheet(referee, team_other(us));
    const Restart next = RESTARTS[referee->next_command];
    game->keeper = heard ? ours->keeper : params->team.keeper;
    game->max_robots = heard ? ours->max_robots : MAX_ROBOTS;
    game->their_keeper = theirs->keeper;
    game->goals_for = ours->score;
    game->goals_against = theirs->score;
    game->stage = referee->stage;
    game->next = next.phase;
    game->next_is_ours = is_ours(next, us);
}

/* As a bit: whichever of ours was seen to touch the ball since the command, or else is nearest to
 * where it lay. */
static uint32_t taker_of(const WorldFrame *world, const Game *game)
{
    if (game->last_touch.time_ns > game->since_ns) {
        return game->last_touch.team == world->view.team ? 1U << game->last_touch.robot : 0;
    }
    uint32_t taker = 0;
    float nearest = TAKER_REACH;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const float distance = vec2_distance(world->ours[id].state.position, game->restart_point);
        if (world->ours[id].present && distance < nearest) {
            nearest = distance;
            taker = 1U << id;
        }
    }
    return taker;
}

/* A hidden ball's place is a guess, and one sighting may be a phantom, so it takes two. */
static bool has_ball_moved(Game *game, const Ball *ball, Nanos now)
{
    if (!ball->present || now - ball->seen_ns > JUST_SEEN) {
        game->moved_ns = 0;
        return false;
    }
    const float distance = vec2_distance(ball->state.position, game->restart_point);
    if (!game->point_is_seen && distance < GUESS_MOVED &&
        vec2_length(ball->state.velocity) < AT_REST) {
        game->restart_point = ball->state.position;
        game->point_is_seen = true;
        return false;
    }
    const bool nudged = !game->ours && vec2_length(ball->state.velocity) < KICKED;
    const bool away = distance > (!game->point_is_seen ? GUESS_MOVED
                                  : nudged             ? NUDGE_MOVED
                                                       : BALL_MOVED);
    game->moved_ns = !away ? 0 : game->moved_ns ? game->moved_ns : ball->seen_ns;
    return away && ball->seen_ns > game->moved_ns;
}

Game game_note_touches(Game game, const WorldFrame *world, Touch touch, Touch kick)
{
    if (kick.time_ns > game.last_kick.time_ns + SAME_KICK) {
        game.last_kick = kick;
        game.kicks++;
    }
    const Robot *toucher =
        &(touch.team == world->view.team ? world->ours : world->theirs)[touch.robot];
    if (touch.time_ns > game.last_touch.time_ns) {
        if (touch.team != world->view.team || !(game.barred >> touch.robot & 1)) {
            game.barred = 0;
        }
        if (!game.dribbling || touch.team != game.last_touch.team ||
            touch.robot != game.last_touch.robot) {
            game.dribble_from = vec2_along(world->ball.state.position, toucher->state.velocity,
                                           -minf(seconds(world->state_ns - touch.time_ns), 0.2f));
        }
        game.last_touch = touch;
        game.dribbling = true;
    }
    /* A referee must be able to see that the ball has come free. */
    if (touch.time_ns == game.last_touch.time_ns &&
        (!toucher->present ||
         robot_contact(&toucher->state, world->ball.state.position).gap > VISIBLE_GAP)) {
        game.dribbling = false;
    }
    return game;
}

Game game_step(Game game, const RefereeFrame *referee, const ParamsFrame *settings,
               const WorldFrame *world, Nanos now)
{
    const Team us = world->view.team;
    if (game.since_ns == 0 || game.command_counter != referee->command_counter) {
        game = (Game){.since_ns = now,
                      .command_counter = referee->command_counter,
                      .last_touch = game.last_touch,
                      .last_kick = game.last_kick,
                      .kicks = game.kicks};
    }
    const Restart restart =
        restart_of(referee_call(referee, settings, now), referee->previous_command, us);
    game.phase = restart.phase;
    game.ours = is_ours(restart, us);
    read_sheets(&game, referee, &settings->params, us, now);
    game.action_left_s =
        is_timed(&game) ? snap(action_left_s(&game, referee, &world->field, now), ACTION_GRID_S)
                        : 0;
    if (game.phase == PHASE_PLACEMENT) {
        game.restart_point = view_vector(world->view, referee->placement);
        game.has_point = true;
    } else if (!game.has_point && world->ball.present) {
        game.restart_point = world->ball.state.position;
        game.has_point = true;
    }
    if (game.phase == PHASE_KICKOFF || game.phase == PHASE_FREE_KICK ||
        game.phase == PHASE_PENALTY) {
        const bool moved = !game.ball_in_play && has_ball_moved(&game, &world->ball, now);
        if (moved && game.ours && game.phase != PHASE_PENALTY) {
            game.barred = taker_of(world, &game);
        }
        game.ball_in_play |= moved || game.action_left_s < 0;
    }
    /* A penalty keeps its own rules until the referee stops it. */
    if (game.ball_in_play && (game.phase == PHASE_KICKOFF || game.phase == PHASE_FREE_KICK)) {
        game.phase = PHASE_PLAY;
    }
    return game;
}

BallState game_dead_ball(const Game *game, BallState ball)
{
    const bool ours_to_take = game->ours && game->point_is_seen &&
                              (game->phase == PHASE_KICKOFF || game->phase == PHASE_FREE_KICK);
    return ours_to_take && game->moved_ns != 0 ? (BallState){.position = game->restart_point}
                                               : ball;
}

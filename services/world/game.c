#include "services/world/game.h"

#include "libshared/league/referee.h"

/* The rules say 0.05 m; the rest allows for the cameras' noise. */
#define BALL_MOVED 0.07f
#define KICKOFF_LIMIT (10 * SECOND)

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

static bool time_is_up(const Game *game, const RefereeFrame *referee, const Field *field, Nanos now)
{
    if (referee->has_action_time) {
        return referee->action_left_s < 0;
    }
    const bool quick = game->phase == PHASE_FREE_KICK && field->half_size.x > 5.25f;
    return now - game->since_ns > (quick ? KICKOFF_LIMIT / 2 : KICKOFF_LIMIT);
}

Game game_step(Game game, const RefereeFrame *referee, const ParamsFrame *settings,
               const WorldFrame *world, Nanos now)
{
    const Team us = world->view.team;
    if (game.since_ns == 0 || game.command_counter != referee->command_counter) {
        game = (Game){.since_ns = now, .command_counter = referee->command_counter};
    }
    const Restart restart =
        restart_of(referee_call(referee, settings, now), referee->previous_command, us);
    game.phase = restart.phase;
    game.ours = restart.team == us && restart.phase > PHASE_STOP && restart.phase != PHASE_PLAY;
    game.keeper = referee_is_heard(referee, now) ? referee_sheet(referee, us)->keeper
                                                 : settings->params.team.keeper;
    if (game.phase == PHASE_PLACEMENT) {
        game.restart_point = view_vector(world->view, referee->placement);
        game.has_point = true;
    } else if (!game.has_point && world->ball.present) {
        game.restart_point = world->ball.state.position;
        game.has_point = true;
    }
    if (game.phase == PHASE_KICKOFF || game.phase == PHASE_FREE_KICK ||
        game.phase == PHASE_PENALTY) {
        game.ball_in_play |=
            time_is_up(&game, referee, &world->field, now) ||
            (world->ball.present &&
             vec2_distance(world->ball.state.position, game.restart_point) > BALL_MOVED);
    }
    /* A penalty keeps its own rules until the referee stops it. */
    if (game.ball_in_play && (game.phase == PHASE_KICKOFF || game.phase == PHASE_FREE_KICK)) {
        game.phase = PHASE_PLAY;
    }
    return game;
}

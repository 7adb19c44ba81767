/* Stoppages, ball placement, kick-offs and free kicks, ours and theirs. */
#include "services/strategy/team/squad.h"

#include "libshared/league/referee.h"

#define WAITING_DISTANCE (STOP_BALL_DISTANCE + 0.19f)
#define IN_POSITION 0.3f
/* With this little time left the runners set off, and then the taker goes, whatever else. */
#define RUN_BY_S 3.4f
#define KICK_BY_S 2.4f
#define STRIKE_TAKES_S 0.6f
/* An opponent blocks a flat pass from this near the ball, and this near its line. */
#define WALL_RANGE 1.1f
#define WALL_REACH 0.17f
/* In half fields along x: where a free kick counts as a corner, and as a goal kick. */
#define CORNER_FROM 0.85f
#define GOAL_KICK_UP_TO (-0.3f)

/* With no more free robots than this, none is spared to stand in the taker's way. */
constexpr int TOO_FEW_TO_SHADOW = 5;

static Occasion occasion_of(const Situation *situation)
{
    const Field *field = &situation->world->field;
    const float x = situation->focus.x / field->half_size.x;
    return situation->restart == PHASE_KICKOFF ? OCCASION_KICKOFF
           : x > CORNER_FROM                   ? OCCASION_CORNER
           : x < GOAL_KICK_UP_TO               ? OCCASION_GOAL_KICK
                                               : OCCASION_FREE_KICK;
}

static const Play *choose_play(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    SetPiece *piece = &squad->set_piece;
    const Playbook *playbook = &huddle->in->settings->playbook;
    const Occasion when = occasion_of(&huddle->situation);
    if (!piece->chosen || piece->when != when) {
        *piece = (SetPiece){true, when,
                            plays_draw(&huddle->in->mind->lessons, playbook, when, &squad->random),
                            random_chance(&squad->random, 0.5f) ? 1.0f : -1.0f, .receiver = NOBODY};
    }
    piece->side = fabsf(huddle->situation.focus.y) > 0.3f ? copysignf(1, huddle->situation.focus.y)
                                                          : piece->side;
    return piece->play == NOBODY ? NULL : &playbook->plays[piece->play];
}

static Vec2 on_field(const Huddle *huddle, Vec2 share)
{
    const Vec2 half = huddle->situation.world->field.half_size;
    return vec2(share.x * half.x, share.y * half.y * huddle->squad->set_piece.side);
}

/* Returns whether the runners are at their marks. */
static bool add_runs(Huddle *huddle, const Play *play)
{
    const Situation *situation = &huddle->situation;
    SetPiece *piece = &huddle->squad->set_piece;
    bool ready = true;
    const int spare = __builtin_popcount(huddle->free) - 1;
    for (int i = 0; play && i < (int)play->runs_count && i < spare + (spare == 0); i++) {
        const Vec2 place = on_field(huddle, piece->running ? play->runs[i].to : play->runs[i].from);
        if (i == 0 && piece->running && piece->receiver != NOBODY &&
            !(huddle->free >> piece->receiver & 1)) {
            continue;
        }
        int nearest = NOBODY;
        float least = INFINITY;
        EACH_ID (id, huddle->free) {
            const float distance = vec2_distance(situation->world->ours[id].state.position, place);
            nearest = distance < least ? id : nearest;
            least = minf(least, distance);
        }
        ready &= least < IN_POSITION;
        piece->receiver = i == 0 && !piece->running ? nearest : piece->receiver;
        if (i == 0 && piece->running && piece->receiver != NOBODY) {
            huddle_give(huddle, piece->receiver,
                        (Job){{true, .role = ROLE_SUPPORTER, .skill = SKILL_GO_TO, .target = place,
                               .priority = RECEIVER_PRIORITY},
                              place,
                              1,
                              "making the set piece's run"});
        } else {
            jobs_add(&huddle->jobs, ROLE_SUPPORTER, SKILL_GO_TO, place, 2, "in the set piece");
        }
    }
    return ready;
}

/* Whether an opponent near the ball is in a flat pass's way, or about to be. */
static bool is_walled(const Situation *situation, Vec2 target)
{
    const Crowd *crowd = &situation->crowd;
    const Vec2 end = vec2_towards(situation->focus, target, WALL_RANGE);
    bool walled = false;
    for (int i = 0; i < crowd->count; i++) {
        const Vec2 soon = vec2_along(crowd->places[i], crowd->velocities[i], 0.1f);
        walled |= minf(segment_distance(situation->focus, end, crowd->places[i]),
                       segment_distance(situation->focus, end, soon)) < WALL_REACH;
    }
    return walled;
}

static void take_kick(Huddle *huddle, int taker, const Play *play)
{
    Squad *squad = huddle->squad;
    Carrier carrier = carrier_of(huddle, taker);
    carrier.meet.point = huddle->situation.focus;
    carrier.restarting = true;
    carrier.held_s = 0;
    carrier.loyalty = 3;
    carrier.favoured = squad->set_piece.receiver;
    carrier.favours_chip = play && play->chip;
    const float kick_s = huddle->in->progress->robots[taker].kick_s;
    const bool striking = kick_s > 0 && kick_s < STRIKE_TAKES_S;
    if (squad->action.kind == ACTION_NONE ||
        (squad->action.kind == ACTION_PASS && !(huddle->free >> squad->action.receiver & 1)) ||
        (huddle->situation.world->game.action_left_s > KICK_BY_S && !striking)) {
        squad->action = attack_choose(&huddle->situation, &carrier);
    }
    /* The taker's stance tells a blocker the way, but not the height. */
    if (squad->action.kind == ACTION_PASS && is_walled(&huddle->situation, squad->action.target)) {
        squad->action.kick = attack_pass_kick(
            &huddle->situation, vec2_distance(carrier.meet.point, squad->action.target), true);
    }
    carry_out(huddle, &carrier);
}

static void play_set_piece(Huddle *huddle, int taker)
{
    Squad *squad = huddle->squad;
    SetPiece *piece = &squad->set_piece;
    const Situation *situation = &huddle->situation;
    const WorldFrame *world = situation->world;
    const Game *game = &world->game;
    const Play *play = choose_play(huddle);
    const Vec2 ball = situation->focus;
    const Vec2 aim =
        play ? on_field(huddle, play->runs[0].to) : field_goal(&world->field, THEIR_END);
    const Vec2 stand =
        vec2_towards(ball, aim, game->phase == PHASE_STOP ? -WAITING_DISTANCE : -READY_DISTANCE);
    const bool may_kick = game->phase == PHASE_KICKOFF || game->phase == PHASE_FREE_KICK;
    if (piece->released && may_kick) {
        take_kick(huddle, taker, play);
    } else if (game->phase != PHASE_PLACEMENT) {
        huddle_give(huddle, taker,
                    job_at_ball(SKILL_GO_TO, stand, stand, "ready to take the kick"));
    }
    const bool ready = add_runs(huddle, play) &&
                       vec2_distance(world->ours[taker].state.position, stand) < IN_POSITION;
    const float run_s = piece->receiver == NOBODY
                            ? 0
                            : time_to_reach(&world->ours[piece->receiver].state, aim,
                                            situation->own_limits[piece->receiver]);
    const bool was_released = piece->released;
    piece->running = may_kick && (piece->running || ready || game->action_left_s < RUN_BY_S);
    piece->released =
        piece->running &&
        (piece->released || game->action_left_s < KICK_BY_S ||
         run_s < STRIKE_TAKES_S + vec2_distance(ball, aim) / situation->params->pass_speed);
    if (piece->released && !was_released) {
        plays_begin(&squad->attempt, &huddle->in->mind->lessons, piece->play, situation);
    }
}

/* One robot goes between the ball and the goal, and one where their taker is lined up to kick. */
static void add_blockers(Huddle *huddle)
{
    const Situation *situation = &huddle->situation;
    const Vec2 ball = situation->focus;
    const Vec2 home =
        vec2_towards(ball, field_bisector_foot(&situation->world->field, ball), WAITING_DISTANCE);
    jobs_add(&huddle->jobs, ROLE_ATTACKER, SKILL_GO_TO, home, 5, "between the ball and the goal");
    for (int i = 0; i < situation->crowd.count && situation->world->game.phase == PHASE_FREE_KICK;
         i++) {
        const Vec2 ahead = vec2_towards(ball, situation->crowd.places[i], -WAITING_DISTANCE);
        if (vec2_distance(situation->crowd.places[i], ball) < IN_POSITION &&
            huddle->jobs.room > TOO_FEW_TO_SHADOW &&
            vec2_distance(ahead, home) > 2 * ROBOT_RADIUS &&
            field_contains(&situation->world->field, ahead, 0)) {
            jobs_add(&huddle->jobs, ROLE_MARKER, SKILL_BLOCK, ahead, 3, "in the taker's way");
            break;
        }
    }
}

void play_restart(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const WorldFrame *world = situation->world;
    const bool placing = world->game.phase == PHASE_PLACEMENT && world->game.ours;
    const bool committed = (squad->set_piece.running || (placing && world->game.dribbling)) &&
                           huddle->free >> squad->player & 1;
    const int player =
        committed ? squad->player
                  : roles_choose_player(situation, squad->jobs, squad->player, squad->player_ns);
    squad->player_ns = player == squad->player ? squad->player_ns : situation->now;
    squad->player = player == NOBODY ? squad->player : player;
    squad->held_ns = 0;
    if (player != NOBODY && placing) {
        huddle_give(huddle, player,
                    job_at_ball(SKILL_PLACE, situation->focus, squad->ball, "placing the ball"));
    }
    if (player != NOBODY && situation->ours && situation->restart != PHASE_PLAY &&
        (placing || world->game.phase != PHASE_PLACEMENT)) {
        play_set_piece(huddle, player);
    } else if (!placing) {
        add_blockers(huddle);
    }
    huddle_fill(huddle, situation->focus);
}

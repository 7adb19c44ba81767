/* A pass of ours, from its kick until it is received or has gone astray. */
#include "services/strategy/team/squad.h"

#define WIDEST_MISS 0.9f
#define LONGEST_PASS (3 * SECOND)
/* One sighting of a kick says little of its speed or way. */
#define JUST_KICKED (120 * MILLISECOND)
/* Nearer the receiver than this, the world's guess of how the ball will come off it is no news. */
#define ARRIVING 0.15f
/* How far the passer runs on. */
#define ONE_TWO_RUN 1.8f

static void note_kick(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const WorldFrame *world = situation->world;
    const Vec2 from = world->ball.state.position;
    Lessons *lessons = &huddle->in->mind->lessons;
    squad->pass = squad->action.kind == ACTION_PASS ? squad->action : (Action){0};
    if (squad->pass.kind == ACTION_PASS) {
        squad->returns = squad->pass.receiver == (int)squad->passed.robot ? squad->returns + 1 : 0;
        squad->passed = world->game.last_kick;
        squad->run = vec2_towards(
            from, vec2(world->field.half_size.x - world->field.area_depth - 0.5f, from.y / 2),
            ONE_TWO_RUN);
    }
    if (squad->pass.has_tactic) {
        plays_begin(&squad->attempt, lessons,
                    plays_draw(lessons, &huddle->in->settings->playbook, squad->pass.tactic,
                               &squad->random),
                    situation);
    }
    squad->action = (Action){0};
    squad->held_ns = 0;
}

void follow_pass(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const WorldFrame *world = huddle->situation.world;
    const Game *game = &world->game;
    const BallState *ball = &world->ball.state;
    const bool kicked =
        game->kicks != squad->game.kicks && game->last_kick.team == world->view.team;
    const bool received =
        squad->pass.kind == ACTION_PASS && (world->ours[squad->pass.receiver].has_ball ||
                                            (game->last_touch.team == world->view.team &&
                                             (int)game->last_touch.robot == squad->pass.receiver));
    plays_watch(&squad->attempt, &huddle->in->mind->lessons, &huddle->situation,
                kicked && squad->action.kind == ACTION_SHOOT, received);
    if (kicked) {
        note_kick(huddle);
    }
    const Vec2 way = vec2_unit(ball->velocity);
    const Vec2 offset = vec2_sub(squad->pass.target, ball->position);
    const bool fresh = huddle->situation.now - squad->passed.time_ns < JUST_KICKED;
    const bool arriving =
        vec2_distance(ball->position, world->ours[squad->pass.receiver].state.position) <
            ARRIVING &&
        huddle->situation.now - squad->passed.time_ns < LONGEST_PASS &&
        game->last_touch.team == world->view.team;
    const bool astray = !arriving && (vec2_length(ball->velocity) < PASS_DIES ||
                                      fabsf(vec2_cross(way, offset)) > WIDEST_MISS ||
                                      vec2_dot(way, offset) < -WIDEST_MISS);
    if ((astray && !fresh) || (received && !kicked) ||
        !(huddle->free >> squad->pass.receiver & 1) || (game->phase != PHASE_PLAY && !fresh)) {
        squad->pass = (Action){0};
    }
}

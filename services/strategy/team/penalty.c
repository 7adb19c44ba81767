/* Penalties and the shoot-out. The taker taps the ball on until it has a good shot. */
#include "services/strategy/team/squad.h"

/* The rest wait in ranks, the first this far behind the mark. */
#define BEHIND 1.4f
#define SPACING 0.4f
#define TAP_SPEED 1.9f
#define SOFTEST_TAP 0.3f
#define GOOD_CHANCE 0.9f
#define LAST_MOMENT_S 2.5f
/* Nearer than this to their area, another tap would run into it. */
#define LAST_TAP 1.7f

constexpr int IN_A_RANK = 5;

static Job take_penalty(const Situation *situation, Vec2 mark)
{
    const WorldFrame *world = situation->world;
    const Vec2 ball = situation->focus;
    const Vec2 goal = field_goal(&world->field, THEIR_END);
    if (world->game.phase != PHASE_PENALTY) {
        const Vec2 stand =
            vec2_towards(mark, goal, world->game.phase == PHASE_STOP ? -0.7f : -READY_DISTANCE);
        return job_at_ball(SKILL_GO_TO, stand, stand, "ready to take the penalty");
    }
    const Action shot = attack_shot(situation, ball, 0, &(Action){0});
    const float room = goal.x - world->field.area_depth - ball.x;
    if (shot.score > GOOD_CHANCE || room < LAST_TAP || world->game.action_left_s < LAST_MOMENT_S) {
        return job_at_ball(SKILL_KICK, shot.target, ball, "shooting");
    }
    Job tap = job_at_ball(SKILL_KICK, goal, ball, "tapping the ball on");
    /* A tap adds to the speed that the ball has, and a fast ball cannot be caught again. */
    tap.intent.kick.speed = maxf(
        minf(TAP_SPEED, 0.9f * sqrtf(room)) - vec2_length(world->ball.state.velocity), SOFTEST_TAP);
    return tap;
}

void play_penalty(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const WorldFrame *world = situation->world;
    const float attacked = situation->ours ? THEIR_END : OUR_END;
    const Vec2 mark = world->game.phase == PHASE_PREPARE_PENALTY ? situation->focus
                      : world->game.phase == PHASE_PENALTY
                          ? world->game.restart_point
                          : vec2(-attacked * world->field.half_size.x / 3, 0);
    const bool committed = world->game.phase != PHASE_STOP &&
                           squad->jobs[squad->player].intent.role == ROLE_ATTACKER &&
                           huddle->free >> squad->player & 1;
    const int taker =
        committed ? squad->player
                  : roles_choose_player(situation, squad->jobs, squad->player, squad->player_ns);
    if (situation->ours && taker != NOBODY) {
        squad->player = taker;
        huddle_give(huddle, taker, take_penalty(situation, mark));
    }
    /* Each team lines up on its own side of the field. */
    for (int i = 0; i < MAX_ROBOTS; i++) {
        const int rank = i / IN_A_RANK;
        const Vec2 place = {mark.x - attacked * (BEHIND + SPACING * (float)rank),
                            world->field.half_size.y - SPACING * (float)(i % IN_A_RANK + 1)};
        jobs_add(&huddle->jobs, ROLE_SUPPORTER, SKILL_GO_TO, place, 1, "behind the penalty");
    }
}

/* The formation, and the jobs of those that are not at the ball. */
#include "services/strategy/team/defence.h"
#include "services/strategy/team/squad.h"

#define FORMATION_LASTS (150 * MILLISECOND)
#define CLEARLY_FIRST_S 0.15f
/* In half fields along x: where a team with the ball is too deep to attack in numbers, where one
 * without it is too far up to need to defend so, and the middle, for a ball that is nobody's. */
#define OWN_THIRD (-0.42f)
#define THEIR_THIRD 0.39f
#define MIDDLE 0.3f

void huddle_give(Huddle *huddle, int id, Job job)
{
    huddle->squad->jobs[id] = job;
    huddle->free &= ~(1U << id);
    huddle->jobs.room = __builtin_popcount(huddle->free);
}

static Formation formation_for(const Huddle *huddle)
{
    const Situation *situation = &huddle->situation;
    const Squad *squad = huddle->squad;
    const float x = situation->focus.x / situation->world->field.half_size.x;
    const bool playing = situation->world->game.phase == PHASE_PLAY;
    const float lead_s = situation->their_s - situation->our_s;
    if (playing
            ? squad->pass.kind == ACTION_PASS || (lead_s > CLEARLY_FIRST_S && !situation->holder)
            : situation->ours) {
        return x < OWN_THIRD ? FORMATION_BALANCED : FORMATION_ATTACK;
    }
    if (playing ? lead_s < -CLEARLY_FIRST_S || situation->holder
                : situation->restart != PHASE_PLAY) {
        return x > THEIR_THIRD ? FORMATION_BALANCED : FORMATION_DEFENCE;
    }
    return x > MIDDLE ? FORMATION_ATTACK : x < -MIDDLE ? FORMATION_DEFENCE : FORMATION_BALANCED;
}

void huddle_fill(Huddle *huddle, Vec2 ball)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const Formation formation = formation_for(huddle);
    if (formation != squad->formation && situation->now - squad->formation_ns > FORMATION_LASTS) {
        squad->formation = formation;
        squad->formation_ns = situation->now;
    }
    const int defenders =
        formation_defenders(squad->formation, __builtin_popcount(situation->free));
    const bool covered = situation->world->game.phase == PHASE_PLAY &&
                         squad->pass.kind != ACTION_PASS &&
                         defence_add_cover(&huddle->jobs, situation);
    defence_add_jobs(&huddle->jobs, situation, defenders - (covered && defenders > 1));
    huddle->ball = ball;
}

void huddle_support(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    uint32_t supporters = 0;
    Vec2 places[MAX_ROBOTS];
    EACH_ID (id, huddle->free) {
        supporters |= (uint32_t)!squad->jobs[id].intent.present << id;
    }
    support_update(&squad->support, situation, huddle->ball, supporters, places);
    EACH_ID (id, supporters) {
        /* For a kick-off, the whole field is squeezed into our half. */
        const float kickoff_x = -0.3f - 0.3f * (situation->world->field.half_size.x - places[id].x);
        const Vec2 place =
            situation->restart == PHASE_KICKOFF ? vec2(kickoff_x, places[id].y) : places[id];
        squad->jobs[id] = job_at(ROLE_SUPPORTER, SKILL_GO_TO, place, 1, "finding room for a pass");
    }
}

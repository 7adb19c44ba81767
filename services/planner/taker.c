#include "services/planner/taker.h"

/* A taker this near the ball has no legal place to give way to in time. */
#define COMMITTED 1.3f

static float claim_of(const WorldFrame *world, const Intent *intent, uint32_t id)
{
    const bool plays_ball = intent->skill == SKILL_KICK || intent->skill == SKILL_PLACE ||
                            intent->skill == SKILL_PULL ||
                            (intent->skill == SKILL_MOTION && intent->motion.touch_ball);
    const Vec2 place =
        intent->skill == SKILL_GO_TO ? intent->target : world->ours[id].state.position;
    return (intent->role == ROLE_ATTACKER ? 200.0f : 0) + (plays_ball ? 100.0f : 0) -
           vec2_distance(place, world->ball.state.position);
}

void taker_choose(Taker *taker, const WorldFrame *world, const Intent *intents)
{
    const Game *game = &world->game;
    const Robot *robot = &world->ours[taker->id];
    const bool penalty = game->phase == PHASE_PREPARE_PENALTY || game->phase == PHASE_PENALTY;
    const bool kickoff = game->phase == PHASE_PREPARE_KICKOFF || game->phase == PHASE_KICKOFF;
    const bool committed =
        (penalty && robot->state.position.x > game->restart_point.x - COMMITTED) ||
        (kickoff && vec2_length(robot->state.position) < COMMITTED);
    if (taker->chosen && robot->present && committed) {
        return;
    }
    float best = -INFINITY;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (world->ours[id].present && claim_of(world, &intents[id], id) > best) {
            best = claim_of(world, &intents[id], id);
            *taker = (Taker){id, true};
        }
    }
}

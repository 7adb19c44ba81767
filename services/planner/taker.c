#include "services/planner/taker.h"

#include "libshared/physics/trajectory.h"

/* A taker that is this near the ball, or cannot stop before it is, has no legal place to give way
 * to in time. */
#define COMMITTED 1.3f
#define SURE_BRAKING 2.0f
/* As metres nearer the ball: more than any field has, so each outranks what comes after it. */
#define ATTACKER_CLAIM 200.0f
#define SKILL_CLAIM 100.0f

static float claim_of(const WorldFrame *world, const Intent *intent, uint32_t id)
{
    const bool plays_ball = intent->skill == SKILL_KICK || intent->skill == SKILL_PLACE ||
                            intent->skill == SKILL_PULL ||
                            (intent->skill == SKILL_MOTION && intent->motion.touch_ball);
    const Vec2 place =
        intent->skill == SKILL_GO_TO ? intent->target : world->ours[id].state.position;
    return (intent->role == ROLE_ATTACKER ? ATTACKER_CLAIM : 0) + (plays_ball ? SKILL_CLAIM : 0) -
           vec2_distance(place, world->ball.state.position);
}

void taker_choose(Taker *taker, const WorldFrame *world, const Intent *intents)
{
    const Game *game = &world->game;
    const Robot *robot = &world->ours[taker->id];
    const bool penalty = game->phase == PHASE_PREPARE_PENALTY || game->phase == PHASE_PENALTY;
    const bool kickoff = game->phase == PHASE_PREPARE_KICKOFF || game->phase == PHASE_KICKOFF;
    const Vec2 here = robot->state.position;
    const Vec2 stop = motion_stop((Motion){here, robot->state.velocity}, SURE_BRAKING);
    const bool committed = (penalty && maxf(here.x, stop.x) > game->restart_point.x - COMMITTED) ||
                           (kickoff && segment_distance(here, stop, vec2(0, 0)) < COMMITTED);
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

#include "libshared/base/text.h"
#include "libshared/debug/debug.h"
#include "services/strategy/onboard/onboard.h"

#define ARRIVED 0.12f
/* A robot that gets no farther than this for so long is as near as it can be, or has no way. */
#define HEADWAY 0.4f
#define NEAR 1.0f
#define SETTLING (20 * SECOND)
#define PATIENCE (40 * SECOND)

typedef struct {
    bool begun;
    /* Goals made for so far. It is the intent's serial too, which is how a restart learns it. */
    uint32_t visits;
    Vec2 stood;
    Nanos stood_ns;
} Tour;

void tour_decide(const StrategyInput *in, Intent *intents)
{
    Tour *tour = (Tour *)in->mind->memory;
    const Robot *robot = onboard_robot(in->world);
    const Itinerary *itinerary = &in->settings->itinerary;
    if (!robot || itinerary->goals_count == 0 || in->world->game.phase != PHASE_PLAY) {
        tour->stood_ns = in->world->stamp.now_ns;
        return;
    }
    const uint32_t id = (uint32_t)(robot - in->world->ours);
    const Vec2 here = robot->state.position;
    const Nanos now = in->world->stamp.now_ns;
    if (!tour->begun) {
        *tour = (Tour){true, in->progress->robots[id].serial, here, now};
    }
    const float left =
        vec2_distance(here, itinerary->goals[tour->visits % itinerary->goals_count].position);
    if (left < ARRIVED || now - tour->stood_ns > (left < NEAR ? SETTLING : PATIENCE)) {
        *tour = (Tour){true, tour->visits + 1, here, now};
    } else if (vec2_distance(here, tour->stood) > HEADWAY) {
        *tour = (Tour){true, tour->visits, here, now};
    }
    const Landmark *goal = &itinerary->goals[tour->visits % itinerary->goals_count];
    intents[id] =
        (Intent){true, .serial = tour->visits, .skill = SKILL_GO_TO, .target = goal->position};
    if (in->debug) {
        Name reason;
        TEXT_SET(reason, "making for %s", goal->name);
        debug_reason(in->debug, id, reason);
    }
}

#include "services/strategy/strategy.h"

#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "services/strategy/simple/simple.h"

static void idle_decide(const StrategyInput *in, Intent *intents)
{
    for (int id = 0; id < MAX_ROBOTS; id++) {
        intents[id] = (Intent){.present = in->world->ours[id].present, .skill = SKILL_STAND};
    }
}

const Strategy STRATEGIES[] = {
    {"default", "A keeper, a defender, and an attacker who shoots; the rest spread out",
     simple_decide},
    {"idle", "Stands still", idle_decide},
};
const size_t STRATEGY_COUNT = COUNT_OF(STRATEGIES);

const Strategy *strategy_find(const char *name)
{
    for (size_t i = 0; i < STRATEGY_COUNT; i++) {
        if (text_equal(STRATEGIES[i].name, name)) {
            return &STRATEGIES[i];
        }
    }
    return NULL;
}

void strategy_step(const Strategy *strategy, const StrategyInput *in, Nanos now, IntentFrame *out)
{
    const Stamp *world = &in->world->stamp;
    *out = (IntentFrame){.stamp = {0, now, world->capture_ns, world->arrival_ns},
                         .world_seq = world->seq,
                         .progress_seq = in->progress->stamp.seq,
                         .params_seq = in->settings->stamp.seq,
                         .view = in->world->view};
    strategy->decide(in, out->robots);
}

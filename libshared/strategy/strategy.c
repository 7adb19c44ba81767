#include "libshared/strategy/strategy.h"

IntentFrame strategy_blank(const StrategyInput *in, Nanos now)
{
    const Stamp *world = &in->world->stamp;
    return (IntentFrame){.stamp = {0, 0, now, world->capture_ns, world->arrival_ns},
                         .world_seq = world->seq,
                         .progress_seq = in->progress->stamp.seq,
                         .params_seq = in->settings->stamp.seq,
                         .view = in->world->view};
}

void strategy_step(const Strategy *strategy, const StrategyInput *in, Nanos now, IntentFrame *out)
{
    *out = strategy_blank(in, now);
    strategy->decide(in, out->robots);
    out->lessons = in->mind->lessons;
}

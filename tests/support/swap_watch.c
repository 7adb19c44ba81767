#include "tests/support/swap_watch.h"

static SwapWatch watch;
static Reader plans;
static PlanFrame last;

static void read_plans(Rig *rig)
{
    (void)rig;
    for (PlanFrame plan; reader_next(&plans, &plan); last = plan) {
        watch.plans++;
        watch.without_intents += plan.authority != AUTHORITY_STRATEGY;
        watch.skipped += last.world_seq ? plan.world_seq - last.world_seq - 1 : 0;
        watch.late += plan.intent_world_seq < plan.world_seq;
        watch.changed_ns =
            plan.choice_seq != last.choice_seq ? plan.stamp.now_ns : watch.changed_ns;
    }
}

const SwapWatch *swap_watch_begin(Rig *rig)
{
    reader_open(&plans, (RingName){rig->instance, RING_PLAN, NULL});
    rig->on_commands = read_plans;
    return &watch;
}

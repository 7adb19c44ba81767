#include "libshared/base/clock.h"
#include "libshared/league/referee.h"
#include "libshared/service/service.h"
#include "services/planner/planner.h"

#include <string.h>

/* Living this long between two deaths means that the same intent did not cause both. */
#define PROOF_OF_HEALTH (250 * MILLISECOND)

constexpr int CRASHES_TO_QUARANTINE = 2;

/* The strategy in charge, and its last sound intents. */
typedef struct {
    Reader *choice_ring, *intent_ring;
    ChoiceFrame choice;
    IntentFrame intents;
    /* Whose those are, which just after a swap is not yet the chosen one. */
    Name seat;
} Orders;

/* The old strategy's intents stay in force until the new one's are read, so none go missing. */
static void follow_choice(Service *service, Orders *orders)
{
    if (service_read_setting(service, orders->choice_ring, RING_CHOICE, &orders->choice)) {
        reader_close(orders->intent_ring);
        reader_open(orders->intent_ring,
                    (RingName){service->instance, RING_INTENT, orders->choice.seat});
    }
}

/* A quick strategy's answer to this world is worth a short wait. A slow one's last word will do. */
static void await_intents(const Service *service, Orders *orders, uint64_t world_seq)
{
    const Nanos deadline = service->now + nanos(service->settings.params.planner.intent_wait_s);
    do {
        if (reader_newest(orders->intent_ring, &orders->intents)) {
            memcpy(orders->seat, orders->choice.seat, sizeof(Name));
        }
    } while (orders->intents.world_seq < world_seq && clock_now() < deadline &&
             reader_wait(orders->intent_ring, deadline));
}

/* A note on the guard ring tells the next life if this step kills the process. */
static void guarded_step(Service *service, Planner *planner, PlannerInput *in, Writer *guard_ring,
                         GuardFrame *guard)
{
    const bool healthy = guard->crashes < CRASHES_TO_QUARANTINE &&
                         service->now - service->health.started_ns > PROOF_OF_HEALTH;
    if (guard->choice_seq != in->choice_seq || healthy) {
        *guard = (GuardFrame){.choice_seq = in->choice_seq};
    }
    in->quarantined = guard->crashes >= CRASHES_TO_QUARANTINE;
    guard->stepping = true;
    writer_publish_quietly(guard_ring, guard);
    planner_step(planner, in, service->now);
    guard->stepping = false;
    writer_publish_quietly(guard_ring, guard);
}

static void report_fallback(Service *service, const Orders *orders, const PlanFrame *plan)
{
    if (plan->authority == AUTHORITY_QUARANTINE) {
        service_problem(service, "%s crashed the planner twice, so the fallback plays: swap",
                        orders->choice.seat);
    } else if (plan->authority == AUTHORITY_FALLBACK && orders->choice.stamp.seq &&
               view_equal(orders->intents.view, plan->view) && orders->intents.stamp.seq) {
        service_problem(service, "no sound intents from %s, so the fallback plays",
                        orders->choice.seat);
    }
}

int main(int argc, char **argv)
{
    static Service service;
    static Planner planner;
    static Orders orders = {.choice.seat = "default"};
    static WorldFrame world;
    static PlanFrame last;
    static GuardFrame guard;
    static ChartFrame chart;
    service_start(&service, &(ServiceSpec){"planner", PRIORITY_PLANNER, 1, .draws = true},
                  service_instance(argc, argv));
    Reader *world_ring = service_reader(&service, RING_WORLD, NULL);
    Reader *chart_ring = service_reader(&service, RING_CHART, NULL);
    orders.choice_ring = service_reader(&service, RING_CHOICE, NULL);
    orders.intent_ring = service_reader(&service, RING_INTENT, "default");
    Writer *plan_ring = service_writer(&service, RING_PLAN, NULL);
    Writer *progress_ring = service_writer(&service, RING_PROGRESS, NULL);
    Writer *guard_ring = service_writer(&service, RING_GUARD, NULL);
    writer_recall(plan_ring, &last);
    planner_begin(&planner, &last);
    writer_recall(guard_ring, &guard);
    guard.crashes += guard.stepping;

    while (service_wait(&service, world_ring, service.now + SECOND)) {
        if (!reader_newest(world_ring, &world) || service.now - world.stamp.now_ns > STALE_WORLD) {
            continue;
        }
        if (world.senses.present) {
            reader_newest(chart_ring, &chart);
        }
        follow_choice(&service, &orders);
        await_intents(&service, &orders, world.stamp.seq);
        PlannerInput in = {&world,
                           &orders.intents,
                           &service.settings,
                           orders.choice.stamp.seq,
                           .seat = orders.seat,
                           .debug = service_debug(&service),
                           .chart = &chart};
        guarded_step(&service, &planner, &in, guard_ring, &guard);
        service_publish(&service, plan_ring, &planner.plan);
        writer_publish_quietly(progress_ring, &planner.progress);
        report_fallback(&service, &orders, &planner.plan);
    }
    return service_finish(&service);
}

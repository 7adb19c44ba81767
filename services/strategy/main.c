#include "libshared/base/text.h"
#include "libshared/service/service.h"
#include "services/strategy/strategy.h"

int main(int argc, char **argv)
{
    static Service service;
    static WorldFrame world;
    static ProgressFrame progress;
    static IntentFrame intents;
    const Usage usage = {"dugout-strategy NAME", SERVICE_ABOUT, .least_words = 1, .most_words = 1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    const char *seat = arguments.words[0];
    const Strategy *strategy = strategy_find(seat);
    if (!strategy) {
        quit(EXIT_FOR_GOOD, "there is no strategy named \"%s\"", seat);
    }
    Line name;
    TEXT_SET(name, "strategy@%s", seat);
    service_start(&service, &(ServiceSpec){name, PRIORITY_STRATEGY, 1}, arguments.instance);
    Reader *world_ring = service_reader(&service, RING_WORLD, NULL);
    Reader *progress_ring = service_reader(&service, RING_PROGRESS, NULL);
    Writer *out = service_writer(&service, RING_INTENT, seat);
    ChoiceFrame choice = {0};
    TEXT_SET(choice.seat, "%s", seat);
    Error error;
    if (!channel_post((RingName){service.instance, RING_CHOICE, NULL}, &choice, &error)) {
        service_give_up(&service, &error);
    }
    while (service_wait(&service, world_ring, service.now + SECOND)) {
        if (reader_newest(world_ring, &world)) {
            reader_newest(progress_ring, &progress);
            strategy_step(strategy, &(StrategyInput){&world, &progress, &service.settings},
                          service.now, &intents);
            service_publish(&service, out, &intents);
        }
    }
    return service_finish(&service);
}

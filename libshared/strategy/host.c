#include "libshared/strategy/host.h"

#include "libshared/base/text.h"

/* A team's own strategy may take a second over a frame before it counts as hung. */
#define GUEST_PATIENCE 10
#define HANDOVER_PATIENCE (200 * MILLISECOND)

Arguments host_arguments(int argc, char **argv)
{
    const Usage usage = {"STRATEGY SEAT", "A strategy for Dugout. `dugout swap NAME` starts it.",
                         .least_words = 1, .most_words = 1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    Error error;
    if (!seat_check(arguments.words[0], &error)) {
        quit(EXIT_FOR_GOOD, "%s", error.text);
    }
    return arguments;
}

void host_start(Host *host, Arguments arguments, bool built_in)
{
    Service *service = &host->service;
    host->seat_name = arguments.words[0];
    host->seat = seat_of(host->seat_name);
    const bool urgent = built_in && !host->seat.shadow;
    service_start(service,
                  &(ServiceSpec){host->seat.process, urgent ? PRIORITY_STRATEGY : PRIORITY_ORDINARY,
                                 urgent ? 1 : GUEST_PATIENCE, .says_when_ready = true,
                                 .draws = true},
                  arguments.instance);
    host->world_ring = service_reader(service, RING_WORLD, NULL);
    host->progress_ring = service_reader(service, RING_PROGRESS, NULL);
    host->choice_ring = service_reader(service, RING_CHOICE, NULL);
    host->out = service_writer(service, RING_INTENT, host->seat_name);
    host->in =
        (StrategyInput){&host->world, &host->progress, &service->settings, NULL, &host->mind};
    writer_recall(host->out, &host->intents);
    host->mind.lessons = host->intents.lessons;
    Error error;
    if (!reader_check(host->world_ring, &error) || !reader_check(host->progress_ring, &error)) {
        service_give_up(service, &error);
    }
}

static bool is_in_charge(const Host *host)
{
    return text_equal(host->choice.seat, host->seat_name);
}

static bool replaces_its_twin(const ChoiceFrame *choice)
{
    return text_equal(seat_of(choice->seat).strategy, seat_of(choice->previous).strategy);
}

/* One replaced by a rebuild of itself stays through the probation, since its program is gone and it
 * could not be started again. */
static bool is_wanted(const Host *host)
{
    const ChoiceFrame *choice = &host->choice;
    return host->seat.shadow || !host->has_answered || is_in_charge(host) ||
           (text_equal(choice->previous, host->seat_name) && replaces_its_twin(choice) &&
            choice_is_on_probation(choice, host->service.now));
}

/* Were the old one still running when we report, starting it straight back would do nothing. */
static bool has_handed_over(const Host *host)
{
    const ChoiceFrame *choice = &host->choice;
    return host->seat.shadow || !choice->previous[0] || replaces_its_twin(choice) ||
           host->service.now - choice->stamp.now_ns > HANDOVER_PATIENCE ||
           !channel_has_writer((RingName){host->service.instance, RING_INTENT, choice->previous});
}

bool host_next(Host *host)
{
    Service *service = &host->service;
    for (;;) {
        service_read_setting(service, host->choice_ring, RING_CHOICE, &host->choice);
        if (!service->ready && host->has_answered && has_handed_over(host)) {
            service_ready(service);
        }
        if (!is_wanted(host) || !service_wait(service, host->world_ring, service->now + SECOND)) {
            return false;
        }
        if (reader_newest(host->world_ring, &host->world) &&
            service->now - host->world.stamp.now_ns < STALE_WORLD) {
            reader_newest(host->progress_ring, &host->progress);
            host->in.debug = service_debug(service);
            host->intents = strategy_blank(&host->in, service->now);
            return true;
        }
    }
}

static void take_charge(Host *host)
{
    Service *service = &host->service;
    ChoiceFrame choice = {0};
    TEXT_SET(choice.seat, "%s", host->seat_name);
    TEXT_SET(choice.previous, "%s", is_in_charge(host) ? "" : host->choice.seat);
    Error error;
    if (!channel_post((RingName){service->instance, RING_CHOICE, NULL}, &choice, &error)) {
        service_give_up(service, &error);
    }
    if (choice.previous[0]) {
        log_say(LOG_INFO, "takes over from %s", choice.previous);
    }
}

void host_publish(Host *host)
{
    Service *service = &host->service;
    host->intents.lessons = host->mind.lessons;
    const char *flaw = record_flaw(TYPE_OF(IntentFrame), &host->intents);
    if (flaw) {
        Error error;
        error_set(&error, "an intent's \"%s\" is not a finite number, or is out of range", flaw);
        if (!host->has_answered ||
            (is_in_charge(host) && choice_is_on_probation(&host->choice, service->now))) {
            service_give_up(service, &error);
        }
        service_problem(service, "%s", error.text);
        return;
    }
    service_publish(service, host->out, &host->intents);
    if (!host->has_answered) {
        host->has_answered = true;
        service_read_setting(service, host->choice_ring, RING_CHOICE, &host->choice);
        /* A restart after a crash is not a swap. */
        if (!host->seat.shadow && (!service->restarted || !host->choice.seat[0])) {
            take_charge(host);
        }
    }
}

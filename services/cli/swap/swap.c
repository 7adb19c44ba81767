#include "services/cli/swap/swap.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/schema/json.h"
#include "libshared/service/service.h"
#include "libshared/status/snapshot.h"
#include "libshared/strategy/seat.h"
#include "services/cli/commands.h"
#include "services/cli/swap/manager.h"
#include "services/cli/swap/succession.h"
#include "services/strategy/built_in.h"

#include <stdio.h>
#include <stdlib.h>

/* As long as the unit's own start time-out, and a little more. */
#define START_PATIENCE (11 * SECOND)

static bool run_errand(Manager manager, const char *instance, ErrandKind kind, const char *seat,
                       Error *error)
{
    Errand errand;
    return errand_begin(&errand, manager, instance, kind, seat, error) &&
           errand_finish(&errand, error);
}

static bool has_started(const char *instance, const char *seat, Nanos since)
{
    if (seat_of(seat).shadow) {
        HealthFrame health;
        IntentFrame intents;
        return channel_peek((RingName){instance, RING_HEALTH, seat_of(seat).process}, &health) &&
               channel_peek((RingName){instance, RING_INTENT, seat}, &intents) &&
               health.started_ns > since && intents.stamp.now_ns > health.started_ns;
    }
    ChoiceFrame choice;
    return channel_peek((RingName){instance, RING_CHOICE, NULL}, &choice) &&
           choice.stamp.now_ns > since && text_equal(choice.seat, seat);
}

static bool start_seat(Manager manager, const char *instance, const char *seat, Error *error)
{
    const Nanos since = clock_now();
    Errand errand;
    if (!errand_begin(&errand, manager, instance, ERRAND_START, seat, error)) {
        return false;
    }
    while (!has_started(instance, seat, since)) {
        if (!errand_is_hopeful(&errand, error)) {
            return false;
        }
        if (clock_now() - since > START_PATIENCE) {
            run_errand(manager, instance, ERRAND_STOP, seat, error);
            return FAIL(error, "it gave no intents in ten seconds: see that world is running");
        }
        clock_sleep(MILLISECOND);
    }
    return errand_finish(&errand, error);
}

static Manager manager_of(const Snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->process_count; i++) {
        if (snapshot->processes[i].state == PROCESS_RUNNING) {
            return snapshot->processes[i].health.manager;
        }
    }
    quit(EXIT_FAILURE, "Dugout has been stopped, so there is nothing to swap");
}

static bool change_seats(const char *instance, const char *name, bool shadow, bool off, char *seat,
                         Error *error)
{
    static Snapshot snapshot;
    StrategySource source;
    if (!snapshot_take(&snapshot, instance, error) ||
        !(off ? name_check("a strategy", name, error)
              : strategy_locate(name, &snapshot.settings.params, &source, error))) {
        return false;
    }
    const Manager manager = manager_of(&snapshot);
    const char *twin = text_equal(snapshot.choice.seat, name) ? SEAT_TWIN : "";
    text_format(seat, sizeof(Name), "%s%s", name, shadow || off ? SEAT_SHADOW : twin);
    return (off ? run_errand(manager, instance, ERRAND_STOP, seat, error)
                : start_seat(manager, instance, seat, error)) ||
           FAIL(error, "%s: %s. %s stays in charge", name, error->text,
                seat_of(snapshot.choice.seat).strategy);
}

bool swap_to(const char *instance, const char *name, Error *error)
{
    Name seat;
    return change_seats(instance, name, false, false, seat, error);
}

static int swap(const char *instance, const char *name, bool shadow, bool off, bool json)
{
    const Nanos before = clock_now();
    Name seat;
    Error error;
    if (!change_seats(instance, name, shadow, off, seat, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    const double took_s = (double)(clock_now() - before) / SECOND;
    const char *state = shadow ? "a shadow" : "in charge";
    if (json) {
        cJSON *report = cJSON_CreateObject();
        cJSON_AddStringToObject(report, "strategy", name);
        cJSON_AddStringToObject(report, "seat", seat);
        cJSON_AddItemToObject(report, "took_s", json_fixed(took_s, 4));
        json_print_line(report);
    } else {
        printf("%s is %s (%.0f ms)\n", name, off ? "no longer a shadow" : state, took_s * 1000);
    }
    return EXIT_SUCCESS;
}

int command_swap(int argc, char **argv)
{
    const char *shadow = NULL;
    const char *off = NULL;
    const char *list = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout swap NAME",
        "Starts a strategy, and puts it in charge once it has given sound intents. If it fails to\n"
        "start, or dies in its first three seconds, the old one plays on. Swapping to the name\n"
        "that is in charge loads its program afresh.",
        "  dugout swap idle\n"
        "  dugout swap press --shadow && dugout echo intent@press:shadow\n",
        (Option[]){{"shadow", NULL, "Run it beside the one in charge, unobeyed", &shadow, 0},
                   {"no-shadow", NULL, "End that shadow", &off, 0},
                   {"list", NULL, "Print the strategies' names instead", &list, 0},
                   JSON_OPTION(&json),
                   {0}},
        0,
        1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    if (list) {
        ParamsFrame settings = {.params = params_defaults()};
        channel_peek((RingName){arguments.instance, RING_PARAMS, NULL}, &settings);
        strategy_print_names(&settings.params);
        return EXIT_SUCCESS;
    }
    if (!arguments.words[0]) {
        quit(EXIT_USAGE, "say which strategy: `dugout swap --list` names them");
    }
    return swap(arguments.instance, arguments.words[0], shadow, off, json);
}

static bool start_chosen(const char *instance, Error *error)
{
    const RingName ring = {instance, RING_CHOICE, NULL};
    ChoiceFrame choice = {.seat = "default"};
    ParamsFrame settings = {0};
    StrategySource source;
    channel_peek(ring, &choice);
    channel_peek((RingName){instance, RING_PARAMS, NULL}, &settings);
    const Seat last = seat_of(choice.seat);
    const bool still_there = strategy_locate(last.strategy, &settings.params, &source, error);
    choice = (ChoiceFrame){0};
    TEXT_SET(choice.seat, "%s", still_there ? last.strategy : "default");
    return channel_post(ring, &choice, error) &&
           run_errand(service_manager(), instance, ERRAND_QUEUE_START, choice.seat, error);
}

static bool after_exit(const char *instance, const char *seat, Error *error)
{
    const char *result = getenv("SERVICE_RESULT");
    if (result && text_equal(result, "success")) {
        return true;
    }
    const Succession next = succession_after_death(instance, seat);
    if (next.restart) {
        clock_sleep(next.pause);
        return true;
    }
    if (next.heir[0]) {
        printf("%s died in its first seconds, so %s is back in charge\n", seat, next.heir);
    }
    const Manager manager = service_manager();
    return (!next.start_heir ||
            run_errand(manager, instance, ERRAND_QUEUE_START, next.heir, error)) &&
           run_errand(manager, instance, ERRAND_QUEUE_STOP, seat, error);
}

int command_unit_hook(int argc, char **argv)
{
    const Usage usage = {"dugout unit-hook [SEAT]",
                         "For the systemd units only. Starts the chosen strategy; or, given a "
                         "seat, decides what\nfollows its strategy's exit.",
                         .most_words = 1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    const char *seat = arguments.words[0];
    Error error;
    if (!(seat ? after_exit(arguments.instance, seat, &error)
               : start_chosen(arguments.instance, &error))) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

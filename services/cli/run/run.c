#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/net/udp.h"
#include "libshared/onboard/sensors.h"
#include "libshared/service/service.h"
#include "services/cli/commands.h"
#include "services/cli/run/lineup.h"
#include "services/cli/run/setup.h"
#include "services/cli/run/supervisor.h"
#include "services/cli/run/ticker.h"
#include "services/cli/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const PIPELINE[] = {"radio", "vision", "referee", "world", "planner"};

typedef struct {
    Setup setup;
    Supervisor supervisor;
    /* Ours, and the opponent's in a simulation. Writing a ring is what keeps a second run out. */
    Name instances[2];
    Writer claims[2];
    size_t claimed;
    Name log_start;
    Lineup lineup;
} Run;

static bool claim_instance(Run *run, const char *suffix, Error *error)
{
    char *instance = run->instances[run->claimed];
    text_format(instance, sizeof(Name), "%s%s", run->setup.instance, suffix);
    bool busy = channel_has_writer((RingName){instance, RING_HEALTH, "run"});
    for (size_t i = 0; i < COUNT_OF(PIPELINE); i++) {
        busy |= channel_has_writer((RingName){instance, RING_HEALTH, PIPELINE[i]});
    }
    if (busy) {
        return FAIL(error,
                    "the instance \"%s\" is already running: stop it, or use --instance NAME",
                    instance);
    }
    if (!writer_open(&run->claims[run->claimed], (RingName){instance, RING_HEALTH, "run"}, 0,
                     error)) {
        return false;
    }
    run->claimed++;
    return true;
}

/* A port that cannot be had is an error now; to a running service it is only something to retry. */
static bool can_listen(Endpoint address, Error *error)
{
    const int fd = udp_listen(address, error);
    return fd >= 0 && close(fd) == 0;
}

static bool start_child(Run *run, const char *instance, const char *service, const char *seat,
                        Error *error)
{
    Child child = {.service = service};
    TEXT_SET(child.instance, "%s", instance);
    TEXT_SET(child.seat, "%s", seat);
    if (run->setup.replay && (text_equal(service, "vision") || text_equal(service, "referee"))) {
        child.arguments[0] = "--replay";
        child.arguments[1] = run->setup.replay;
        child.arguments[2] = "--from";
        child.arguments[3] = run->log_start;
    }
    return supervisor_add(&run->supervisor, child, error);
}

static bool start_stack(Run *run, const char *instance, const Params *params, const char *strategy,
                        Error *error)
{
    ChoiceFrame choice = {0};
    TEXT_SET(choice.seat, "%s", strategy);
    bool started = channel_post((RingName){instance, RING_CHOICE, NULL}, &choice, error) &&
                   (run->setup.replay || (can_listen(params->vision.address, error) &&
                                          can_listen(params->referee.address, error))) &&
                   settings_post(instance, params, error);
    for (size_t i = 0; started && i < COUNT_OF(PIPELINE); i++) {
        started = start_child(run, instance, PIPELINE[i], "", error);
    }
    return started && start_child(run, instance, "strategy", strategy, error);
}

static bool start_all(Run *run, Error *error)
{
    const Setup *setup = &run->setup;
    TEXT_SET(run->log_start, "%" PRId64, clock_now());
    if (!setup->only_simulate &&
        !(claim_instance(run, "", error) && lineup_open(&run->lineup, error) &&
          start_stack(run, setup->instance, &setup->params, setup->strategy, error) &&
          start_child(run, setup->instance, "recorder", "", error) &&
          start_child(run, setup->instance, "telemetry", "", error) &&
          start_child(run, setup->instance, "console", "", error))) {
        return false;
    }
    if (setup->simulate && !is_onboard(&setup->opponent_params) &&
        !(claim_instance(run, OPPONENT_SUFFIX, error) &&
          start_stack(run, run->instances[run->claimed - 1], &setup->opponent_params,
                      setup->opponent_strategy, error))) {
        return false;
    }
    return !setup->simulate || start_child(run, setup->instance, "simulator", "", error);
}

/* Returns the run's exit status if this is the end of it, else -1. */
static int child_ended(Run *run, Child *child, int status)
{
    if (child->seat[0] && !lineup_strategy_ended(&run->lineup, child, status)) {
        return -1;
    }
    if (status == EXIT_FOR_GOOD) {
        return child->seat[0] ? -1 : EXIT_FAILURE;
    }
    if (status == EXIT_SUCCESS && child->arguments[0]) {
        return text_equal(child->service, "vision") ? EXIT_SUCCESS : -1;
    }
    if (status == EXIT_SUCCESS) {
        child->restart_ns = clock_now();
    }
    log_say(LOG_WARNING, "restarting %s%s, which %s %d",
            text_equal(child->instance, run->setup.instance) ? "" : "the opponent's ",
            child->service, status > 128 ? "was killed by signal" : "exited with status",
            status > 128 ? status - 128 : status);
    return -1;
}

static int supervise(Run *run)
{
    Supervisor *supervisor = &run->supervisor;
    const Nanos end = clock_now() + (Nanos)(fmin(run->setup.duration_s, 1e9) * SECOND);
    Ticker ticker;
    ticker_start(&ticker, run->setup.instance);
    int result = -1;
    while (result < 0 && !supervisor->interrupted && clock_now() < end) {
        supervisor_wait(supervisor, run->lineup.fd,
                        run->setup.only_simulate ? end : earlier(ticker.due_ns, end));
        int status = 0;
        for (Child *child; result < 0 && (child = supervisor_reap(supervisor, &status));) {
            result = child_ended(run, child, status);
        }
        lineup_serve(&run->lineup);
        if (!run->setup.only_simulate) {
            ticker_tick(&ticker);
        }
    }
    ticker_finish(&ticker);
    return result < 0 ? EXIT_SUCCESS : result;
}

int command_run(int argc, char **argv)
{
    static Run run;
    run.setup = setup_parse(argc, argv);
    supervisor_begin(&run.supervisor);
    log_start(run.setup.instance, "run");
    run.lineup = (Lineup){.supervisor = &run.supervisor, .instance = run.setup.instance, .fd = -1};
    Error error;
    const bool started = start_all(&run, &error);
    const int status = started ? supervise(&run) : EXIT_FAILURE;
    supervisor_end(&run.supervisor);
    for (size_t i = 0; i < run.claimed; i++) {
        instance_remove(run.instances[i]);
    }
    log_finish();
    if (!started) {
        quit(status, "%s", error.text);
    }
    return status;
}

#include "services/cli/run/setup.h"

#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/ipc/channel.h"
#include "libshared/league/game_log.h"
#include "libshared/league/referee.h"
#include "libshared/net/udp.h"
#include "services/cli/commands.h"
#include "services/cli/drill/drill.h"
#include "services/strategy/built_in.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *config, *team, *vision, *referee, *radio, *osc, *practice, *sim, *sim_only,
        *duration, *scenario;
    const char *settings[MAX_SETTINGS + 1];
} Given;

static bool apply_options(const Given *given, Params *params, Error *error)
{
    const char *const pairs[][2] = {{"team.color", given->team},
                                    {"vision.address", given->vision},
                                    {"referee.address", given->referee},
                                    {"radio.address", given->radio},
                                    {"telemetry.destinations", given->osc},
                                    {"referee.practice", given->practice ? "true" : NULL}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][1] && !param_set(params, pairs[i][0], pairs[i][1], error)) {
            return false;
        }
    }
    return params_set_all(params, given->settings, error);
}

/* The config may be for a real field, which must hear nothing of a simulation or a log. */
static void leave_the_field(Params *params)
{
    params->vision.senders_count = params->referee.senders_count = params->referee.team_port = 0;
    TelemetryParams *telemetry = &params->telemetry;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < telemetry->tracked_vision_count; i++) {
        if (endpoint_is_loopback(telemetry->tracked_vision[i])) {
            telemetry->tracked_vision[kept++] = telemetry->tracked_vision[i];
        }
    }
    telemetry->tracked_vision_count = kept;
}

static bool prepare_simulation(Setup *setup, const Given *given, Error *error)
{
    Params *ours = &setup->params;
    Params *theirs = &setup->opponent_params;
    ours->radio.backend = PROTOCOL_ROBOT_CONTROL;
    leave_the_field(ours);
    Endpoint spare[3];
    Endpoint *const addresses[] = {&ours->vision.address,
                                   &ours->referee.address,
                                   &ours->radio.address,
                                   &spare[0],
                                   &spare[1],
                                   &spare[2]};
    if (!udp_free_ports(addresses, COUNT_OF(addresses), error) ||
        !apply_options(given, ours, error)) {
        return false;
    }
    ParamsFrame running;
    if (setup->only_simulate) {
        if (!channel_peek((RingName){setup->instance, RING_PARAMS, NULL}, &running)) {
            return FAIL(error, "--sim-only needs the instance \"%s\" to be running",
                        setup->instance);
        }
        *ours = running.params;
    }
    *theirs = *ours;
    theirs->team.color = team_other(ours->team.color);
    theirs->team.name[0] = ours->team.name[0] = '\0';
    theirs->vision.address = spare[0];
    theirs->referee.address = spare[1];
    theirs->radio.address = spare[2];
    /* The opponent must not come between our processes. */
    theirs->service.realtime = false;
    return params_are_loopback(ours, error);
}

static bool prepare_replay(Setup *setup, const Given *given, Error *error)
{
    GameLog log;
    if (!game_log_open(&log, setup->replay, error)) {
        return false;
    }
    game_log_close(&log);
    /* A log must not drive the robots that the config is for. */
    Params *params = &setup->params;
    params->vision.source = VIEWPOINT_OVERHEAD;
    if (params->radio.backend >= PROTOCOL_ROCOS || !endpoint_is_loopback(params->radio.address)) {
        params->radio.backend = PROTOCOL_ROBOT_CONTROL;
        params->radio.address = params_defaults().radio.address;
    }
    leave_the_field(params);
    return apply_options(given, &setup->params, error);
}

static bool take_scenario(Setup *setup, const char *name, Error *error)
{
    const Drill *drill = drill_find(name);
    if (!drill || !drill->settings) {
        return FAIL(error, "--scenario takes one of %s", drill_names(true).text);
    }
    setup->strategy = setup->strategy ? setup->strategy : drill->strategy;
    return drill_configure(drill, &setup->params, error);
}

static bool prepare(Setup *setup, const Given *given, Error *error)
{
    if (!config_load(given->config, &setup->params, error)) {
        return false;
    }
    if (given->scenario && !take_scenario(setup, given->scenario, error)) {
        return false;
    }
    setup->strategy = setup->strategy ? setup->strategy : "default";
    if (setup->simulate && setup->replay) {
        return FAIL(error, "--sim and --replay each supply the cameras: choose one");
    }
    if (setup->simulate) {
        return prepare_simulation(setup, given, error);
    }
    return setup->replay ? prepare_replay(setup, given, error)
                         : apply_options(given, &setup->params, error);
}

Setup setup_parse(int argc, char **argv)
{
    Given given = {0};
    Setup setup = {.opponent_strategy = "default"};
    const Option options[] = {
        {"team", "blue|yellow", "Our colour", &given.team, 0},
        {"vision", "HOST:PORT", "Where camera packets arrive", &given.vision, 0},
        {"referee", "HOST:PORT", "Where referee packets arrive", &given.referee, 0},
        {"radio", "HOST:PORT", "Where commands go", &given.radio, 0},
        {"osc", "HOST:PORT", "Where telemetry goes; commas separate several", &given.osc, 0},
        {"practice", NULL, "Play without a referee", &given.practice, 0},
        {"strategy", "NAME", "The strategy to start with (default: default)", &setup.strategy, 0},
        {"sim", NULL, "Add the simulator and an opponent, on loopback", &given.sim, 0},
        {"sim-only", NULL, "Run only those two, for a stack that is already up", &given.sim_only,
         0},
        {"opponent", "NAME", "That opponent's strategy (default: default)",
         &setup.opponent_strategy, 0},
        {"scenario", "NAME", "Simulate one robot with its own eyes, as the drill of this name does",
         &given.scenario, 0},
        {"replay", "LOG", "Play an official game log, and end with it", &setup.replay, 0},
        {"duration", "SECONDS", "End after this long", &given.duration, 0},
        {"set", "KEY=VALUE", "Override a parameter; may be repeated", given.settings,
         MAX_SETTINGS - 1},
        CONFIG_OPTION(&given.config),
        {0}};
    const Usage usage = {
        "dugout run",
        "Runs the pipeline's processes in the foreground, and restarts any that die. Ctrl-C stops\n"
        "the robots and removes every process and ring. With --sim or --replay, commands and\n"
        "tracked vision stay on loopback whatever the config says; for a log, --radio sends\n"
        "commands elsewhere.",
        "  dugout run --sim\n"
        "  dugout run --scenario two-camera\n"
        "  dugout run --replay match.log.gz --team yellow\n"
        "  dugout run --team blue --vision 224.5.23.2:10020 --radio 127.0.0.1:10301 --practice\n",
        options,
        0,
        0};
    setup.instance = options_parse(&usage, argc, argv).instance;
    setup.simulate = given.sim || given.sim_only || given.scenario;
    setup.only_simulate = given.sim_only;
    setup.duration_s = option_number("duration", given.duration, HUGE_VAL, 0, 1e7);
    Error error;
    StrategySource source;
    if (!prepare(&setup, &given, &error) ||
        !strategy_locate(setup.strategy, &setup.params, &source, &error) ||
        !strategy_locate(setup.opponent_strategy, &setup.params, &source, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    return setup;
}

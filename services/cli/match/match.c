#include "libshared/base/clock.h"
#include "libshared/schema/json.h"
#include "libshared/service/options.h"
#include "services/cli/lockstep/entry.h"
#include "services/cli/match/summary.h"
#include "services/cli/match/workers.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const Fixture *fixture;
    cJSON *games;
    bool json;
    Nanos simulated_ns;
} Results;

static void take_result(void *context, const GameResult *result)
{
    Results *results = context;
    const Contender *contenders = results->fixture->contenders;
    cJSON *json = result_json(result, contenders);
    results->simulated_ns += result->simulated_ns;
    if (results->json) {
        json_print_line(json);
    } else {
        cJSON_AddItemToArray(results->games, json);
        printf("seed %u: %s %u, %s %u\n", result->seed, contenders[0].name,
               result->tallies[0].goals, contenders[1].name, result->tallies[1].goals);
    }
    fflush(stdout);
}

static uint32_t core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

static int play(Fixture *fixture, bool json)
{
    Results results = {fixture, cJSON_CreateArray(), json};
    const Nanos before = clock_now();
    Error error;
    fixture->on_result = take_result;
    fixture->context = &results;
    if (!fixture_play(fixture, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (!json) {
        summary_print(results.games);
        printf("\nMeans a game, with 95%% intervals. Played at %.0f times real time.\n",
               (double)results.simulated_ns / (double)(clock_now() - before));
    }
    cJSON_Delete(results.games);
    return EXIT_SUCCESS;
}

typedef struct {
    Entry entry;
    const char *names[2], *games, *jobs, *knockout, *swap, *summary;
    const char *yellow_settings[MAX_SETTINGS + 1];
} Given;

static void parse(Given *given, int argc, char **argv)
{
    const Usage usage = {
        "dugout match",
        "Plays whole matches in the simulator, with its noise, delay and referee, on all cores.\n"
        "The same seed gives the same game. With --json it prints a line for each.",
        "  dugout match --yellow simple --games 20\n"
        "  dugout match --division B --seed 7 --record game.dugout && dugout replay game.dugout\n",
        (Option[]){
            {"blue", "NAME", "Blue's strategy (default: default)", &given->names[0], 0},
            {"yellow", "NAME", "Yellow's (default: default)", &given->names[1], 0},
            {"games", "N", "How many (default: 1)", &given->games, 0},
            ENTRY_OPTIONS(given->entry),
            {"set-yellow", "KEY=VALUE", "The same as --set, for yellow alone",
             given->yellow_settings, MAX_SETTINGS - 1},
            {"jobs", "N", "Games at a time (default: one a core)", &given->jobs, 0},
            {"knockout", NULL, "Settle a draw by overtime and a shoot-out", &given->knockout, 0},
            {"swap-colors", NULL, "Change colours at half time, as well as ends", &given->swap, 0},
            {"summarize", "FILE", "Sum up lines from --json instead; - is standard input",
             &given->summary, 0},
            {0}}};
    options_parse(&usage, argc, argv);
}

int command_match(int argc, char **argv)
{
    static Given given = {.names = {"default", "default"}};
    static Fixture fixture;
    parse(&given, argc, argv);
    if (given.summary) {
        summary_of_file(given.summary);
        return EXIT_SUCCESS;
    }
    fixture = (Fixture){.first_seed = entry_seed(&given.entry),
                        .games = option_count("games", given.games, 1, 1, 1000000),
                        .jobs = option_count("jobs", given.jobs, core_count(), 1, 1024),
                        .knockout = given.knockout,
                        .swaps_colors = given.swap};
    for (int team = 0; team < 2; team++) {
        Contender *contender = &fixture.contenders[team];
        Error error;
        contender->name = given.names[team];
        contender->settings =
            entry_settings(&given.entry, team == TEAM_YELLOW ? given.yellow_settings : NULL);
        if (contender->settings.params.vision.source != VIEWPOINT_OVERHEAD) {
            quit(EXIT_USAGE, "a match needs overhead cameras: `dugout drill --list` has the rest");
        }
        if (!strategy_locate(contender->name, &contender->settings.params, &contender->source,
                             &error)) {
            quit(EXIT_FAILURE, "%s", error.text);
        }
    }
    if (given.entry.record && fixture.games > 1) {
        quit(EXIT_USAGE, "--record takes one game: choose it with --seed");
    }
    fixture.tape = entry_open_tape(&given.entry);
    return play(&fixture, given.entry.json);
}

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/net/endpoint.h"
#include "libshared/schema/json.h"
#include "libshared/service/process.h"
#include "services/cli/commands.h"
#include "services/cli/progress.h"
#include "services/cli/replay/convert.h"
#include "services/cli/replay/csv.h"
#include "services/cli/replay/rerun.h"
#include "services/console/server.h"
#include "services/console/sources.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *verify, *rerun, *strategy, *csv, *info, *config, *json;
    const char *settings[MAX_SETTINGS + 1];
} Given;

static bool print_info(Recording *recording, bool json)
{
    static Chunk chunk;
    const double duration_s = (double)(recording->end_ns - recording->start_ns) / SECOND;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddItemToObject(report, "duration_s", json_fixed(duration_s, 3));
    cJSON *rings = cJSON_AddObjectToObject(report, "frames");
    ProgressLine progress = {"Reading"};
    for (size_t index = 0; index < recording->chunk_count; index++) {
        recording_load_raw(recording, index, &chunk);
        for (const Reel *reel = chunk.reels; reel < chunk.reels + chunk.count; reel++) {
            cJSON *count = cJSON_GetObjectItemCaseSensitive(rings, reel->header.title);
            if (count) {
                cJSON_SetNumberValue(count, count->valuedouble + reel->header.count -
                                                reel->header.carried);
            } else {
                cJSON_AddNumberToObject(rings, reel->header.title, reel->header.count);
            }
        }
        progress_show(&progress, (double)index / (double)recording->chunk_count);
    }
    progress_end(&progress);
    chunk_free(&chunk);
    if (json) {
        json_print_line(report);
        return true;
    }
    printf("%.1f s\n", duration_s);
    for (cJSON *count = rings->child; count; count = count->next) {
        printf("%-32s %8.0f frames\n", count->string, count->valuedouble);
    }
    cJSON_Delete(report);
    return true;
}

static bool show_in_console(Recording *recording, const char *path, const Params *params,
                            Error *error)
{
    static Server server;
    server.source = source_recorded(recording, basename(path));
    process_catch_signals();
    /* Not on the live console's port, where a stack that starts later should be found. */
    const Endpoint live = params->console.address;
    if (!server_start(&server, (Endpoint){live.host, live.port % 65535 + 1}, error)) {
        return false;
    }
    printf("Watch at %s until Ctrl-C\n", server.url);
    fflush(stdout);
    while (!process_should_stop()) {
        clock_sleep(100 * MILLISECOND);
    }
    server_stop(&server);
    return true;
}

static bool act(const Given *given, Recording *recording, const char *path, const Params *params,
                Error *error)
{
    if (given->info) {
        return print_info(recording, given->json);
    }
    if (given->csv) {
        return csv_export(recording, given->csv, error);
    }
    if (!given->verify && !given->rerun) {
        return show_in_console(recording, path, params, error);
    }
    const Changes changes = {given->settings, given->strategy, params};
    return rerun_recording(recording, &changes, given->json) || !given->verify ||
           FAIL(error, "the replay is not identical to the recording");
}

static void check_choices(Given *given, bool is_recording)
{
    if (!given->verify && (given->strategy || (is_recording && given->settings[0]))) {
        given->rerun = "";
    }
    const bool reruns = given->verify || given->rerun;
    if (given->json && !reruns && !given->csv) {
        given->info = "";
    }
    if (reruns + (given->csv != NULL) + (given->info != NULL) > 1) {
        quit(EXIT_USAGE, "choose one of --verify or --rerun, --csv and --info");
    }
    if (reruns && !is_recording) {
        quit(EXIT_FAILURE, "only a Dugout recording has outputs to compare with");
    }
}

int command_replay(int argc, char **argv)
{
    Given given = {0};
    const Usage usage = {
        "dugout replay RECORDING",
        "Opens a recording, or an official game log, in the console. Nothing is sent to any "
        "robot.\n"
        "--rerun runs this build's world, strategies and planner on the recorded inputs instead,\n"
        "and shows the first frame of each that comes out differently.",
        "  dugout replay ~/.local/state/dugout/2027-07-01_10-00-00_main.dugout\n"
        "  dugout replay match.dugout --rerun --set planner.margin=0.06\n"
        "  dugout replay match.dugout --csv world > world.csv\n",
        (Option[]){
            {"rerun", NULL, "Run the stages again, and show what differs", &given.rerun, 0},
            {"verify", NULL, "The same, and fail if anything does", &given.verify, 0},
            {"strategy", "NAME", "Rerun with this strategy in place of each", &given.strategy, 0},
            {"set", "KEY=VALUE", "Change a parameter; may be repeated", given.settings,
             MAX_SETTINGS - 1},
            {"csv", "RING", "Print a ring as CSV", &given.csv, 0},
            {"info", NULL, "Print its length and its rings", &given.info, 0},
            CONFIG_OPTION(&given.config),
            JSON_OPTION(&given.json),
            {0}},
        1,
        1};
    const char *path = options_parse(&usage, argc, argv).words[0];
    const bool is_recording = recording_is_one(path) || access(path, R_OK) != 0;
    check_choices(&given, is_recording);
    static Recording recording;
    Params params;
    Error error;
    const char *source = NULL;
    if (!config_load(given.config, &params, &error) ||
        !params_set_all(&params, given.settings, &error) ||
        !(source = is_recording ? path : convert_game_log(path, &params, &error)) ||
        !recording_open(&recording, source, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    const bool done = act(&given, &recording, path, &params, &error);
    if (recording.damage.text[0]) {
        fprintf(stderr, "dugout: %s\n", recording.damage.text);
    }
    recording_close(&recording);
    if (!done) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

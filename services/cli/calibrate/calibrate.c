#include "libshared/config/config.h"
#include "libshared/config/config_edit.h"
#include "libshared/config/params.h"
#include "libshared/physics/robot.h"
#include "libshared/schema/json.h"
#include "libshared/service/options.h"
#include "services/cli/calibrate/sources.h"
#include "services/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static cJSON *rounded(float value)
{
    return cJSON_CreateNumber(round((double)value * 1000) / 1000);
}

static void add_median(cJSON *found, const char *key, const Measurements *measurements)
{
    if (measurements->count > 0) {
        cJSON_AddItemToObject(found, key, rounded(measurements_median(measurements)));
    }
}

/* A robot that was not seen to kick keeps the gain that the config gives it. */
static void add_kick_gains(cJSON *found, const Calibration *calibration, const RadioParams *config)
{
    uint32_t count = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        count = calibration->kick_gains[id].count > 0 ? id + 1 : count;
    }
    cJSON *list = count > 0 ? cJSON_AddArrayToObject(found, "radio.kick_gains") : NULL;
    for (uint32_t id = 0; list && (id < count || id < config->kick_gains_count); id++) {
        const Measurements *gains = &calibration->kick_gains[id];
        cJSON_AddItemToArray(
            list, rounded(gains->count ? measurements_median(gains) : robot_kick_gain(config, id)));
    }
}

static cJSON *findings(const Calibration *calibration, const Params *config)
{
    cJSON *found = cJSON_CreateObject();
    const Delay delay = delay_solve(&calibration->delay);
    if (delay.known) {
        cJSON_AddItemToObject(found, "robot.command_delay_s", rounded(delay.delay_s));
    }
    add_median(found, "ball.slide_deceleration", &calibration->slide);
    add_median(found, "ball.roll_deceleration", &calibration->roll);
    add_median(found, "ball.roll_fraction", &calibration->fraction);
    add_kick_gains(found, calibration, &config->radio);
    return found;
}

/* The caller frees the text. */
static char *value_text(const Params *params, const char *key)
{
    Param param;
    param_find(key, &param, &(Error){0});
    cJSON *config = config_json(params);
    char *text = cJSON_PrintUnformatted(
        cJSON_GetObjectItem(cJSON_GetObjectItem(config, param.group->name), param.member->name));
    cJSON_Delete(config);
    return text;
}

/* With the values that they replace, so that none is lost. */
static void print_findings(const cJSON *found, const Calibration *calibration, const Params *config)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, found) {
        char *text = cJSON_PrintUnformatted(item);
        char *before = value_text(config, item->string);
        printf("%s = %s (was %s)\n", item->string, text, before);
        cJSON_free(before);
        cJSON_free(text);
    }
    printf("From %u moves and %u clean kicks. Kicks by robot:", calibration->delay.moves,
           calibration->world.carpet.fits);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        printf(" %u", calibration->kick_gains[id].count);
    }
    putchar('\n');
}

static void conclude(const Calibration *calibration, const Params *config, const char *path,
                     bool json)
{
    cJSON *found = findings(calibration, config);
    Error error;
    if (!found->child) {
        quit(EXIT_FAILURE, "nothing could be measured: it takes robots that change speed, or flat "
                           "kicks that run freely");
    }
    if (json) {
        json_print_line(cJSON_Duplicate(found, true));
    } else {
        print_findings(found, calibration, config);
    }
    if (path && !config_edit(path, found, &error)) {
        quit(EXIT_FAILURE, "%s\nThe config is as it was.", error.text);
    }
    if (path && !json) {
        printf("Written to %s. `dugout config load %s` puts it in force.\n", path, path);
    }
    cJSON_Delete(found);
}

int command_calibrate(int argc, char **argv)
{
    const char *drive = NULL;
    const char *limit = NULL;
    const char *path = NULL;
    const char *dry = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout calibrate RECORDING | --drive",
        "Measures the delay from command to motion, the carpet's ball constants and each robot's\n"
        "kick strength, and writes what it finds to the config. The rest of the config stays.",
        "  dugout calibrate --drive\n"
        "  dugout calibrate match.dugout --config field.json\n",
        (Option[]){
            {"drive", NULL, "Have the running stack's robots kick the ball in turn", &drive, 0},
            {"limit", "SECONDS", "The longest drive (default: 240)", &limit, 0},
            {"dry-run", NULL, "Write nothing", &dry, 0},
            CONFIG_OPTION(&path),
            JSON_OPTION(&json),
            {0}},
        0,
        1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    if (!drive == !arguments.words[0]) {
        quit(EXIT_USAGE, "give either a recording or --drive");
    }
    const Nanos longest = nanos((float)option_number("limit", limit, 240, 1, 3600));
    static Calibration calibration;
    Params config = params_defaults();
    Error error;
    path = path ? path : config_default_path();
    if (access(path, F_OK) == 0 && !config_load(path, &config, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    calibration.settings.params = config;
    if (!(drive ? calibrate_by_driving(&calibration, arguments.instance, longest, &error)
                : calibrate_from_recording(&calibration, arguments.words[0], &error))) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    conclude(&calibration, &config, dry ? NULL : path, json);
    return EXIT_SUCCESS;
}

#include "libshared/config/config.h"
#include "libshared/base/text.h"
#include "libshared/ipc/channel.h"
#include "libshared/schema/json.h"
#include "services/cli/commands.h"
#include "services/cli/settings.h"

#include <stdio.h>
#include <stdlib.h>

static int check(const char *path, bool json)
{
    static MapFrame map;
    ParamsFrame settings;
    Error error;
    const bool valid =
        config_load(path, &settings.params, &error) && settings_load(&settings, &map, &error);
    if (json) {
        cJSON *report = cJSON_CreateObject();
        cJSON_AddStringToObject(report, "file", path);
        cJSON_AddBoolToObject(report, "valid", valid);
        cJSON_AddItemToObject(report, "error",
                              valid ? cJSON_CreateNull() : cJSON_CreateString(error.text));
        json_print_line(report);
    } else if (valid) {
        printf("%s is valid\n", path);
    }
    if (!valid) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    return EXIT_SUCCESS;
}

static int show(const char *instance, const char *path, bool json)
{
    ParamsFrame settings;
    Error error;
    const bool live = !path && channel_peek((RingName){instance, RING_PARAMS, NULL}, &settings);
    if (!live && !config_load(path, &settings.params, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    (json ? json_print_line : json_print_indented)(config_json(&settings.params));
    return EXIT_SUCCESS;
}

static int load(const char *instance, const char *path)
{
    Params params;
    Error error;
    if (!config_load(path, &params, &error) || !settings_post(instance, &params, &error)) {
        quit(EXIT_FAILURE, "%s\nNothing was changed.", error.text);
    }
    return EXIT_SUCCESS;
}

int command_config(int argc, char **argv)
{
    const char *json = NULL;
    const char *option = NULL;
    const Usage usage = {
        "dugout config check|show|load [FILE]",
        "check  Validates a config file.\n"
        "show   Prints every parameter as a config: the file's, or with none the running stack's.\n"
        "load   Puts a file in force in the running stack. A bad file changes nothing.\n"
        "FILE defaults to $DUGOUT_CONFIG, or " SYSTEM_CONFIG ".",
        "  dugout config check field.json\n"
        "  dugout config show > tuned.json\n",
        (Option[]){CONFIG_OPTION(&option), JSON_OPTION(&json), {0}},
        1,
        2};
    const Arguments arguments = options_parse(&usage, argc, argv);
    const char *action = arguments.words[0];
    const char *path = arguments.words[1] ? arguments.words[1] : option;
    if (text_equal(action, "check")) {
        return check(path ? path : config_default_path(), json);
    }
    if (text_equal(action, "show")) {
        return show(arguments.instance, path, json);
    }
    if (text_equal(action, "load")) {
        return load(arguments.instance, path);
    }
    quit(EXIT_USAGE, "`dugout config` takes check, show or load, not \"%s\"", action);
}

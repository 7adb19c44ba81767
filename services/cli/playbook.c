#include "libshared/config/playbook.h"

#include "libshared/base/text.h"
#include "libshared/config/json_file.h"
#include "libshared/ipc/channel.h"
#include "libshared/service/options.h"
#include "services/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_playbook(const char *path, Error *error)
{
    Playbook playbook;
    return playbook_load(path, &playbook, error);
}

/* The running stack's, with what its strategy has learned. NULL if none is running. */
static cJSON *playbook_in_force(const char *instance)
{
    static ParamsFrame settings;
    static IntentFrame intents;
    ChoiceFrame choice;
    if (!channel_peek((RingName){instance, RING_PARAMS, NULL}, &settings)) {
        return NULL;
    }
    if (channel_peek((RingName){instance, RING_CHOICE, NULL}, &choice)) {
        channel_peek((RingName){instance, RING_INTENT, choice.seat}, &intents);
    }
    return playbook_json(&settings.playbook, &intents.lessons);
}

static int show(const char *instance, const char *path, bool one_line)
{
    cJSON *json = path ? NULL : playbook_in_force(instance);
    Playbook playbook;
    Error error;
    if (!json && !playbook_load(path ? path : "", &playbook, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    json = json ? json : playbook_json(&playbook, &(Lessons){0});
    char *text = one_line ? cJSON_PrintUnformatted(json) : cJSON_Print(json);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
    return EXIT_SUCCESS;
}

static int save(const char *instance, const char *path)
{
    cJSON *json = playbook_in_force(instance);
    Error error;
    if (!json) {
        quit(EXIT_FAILURE, "the instance \"%s\" is not running, so it has learned nothing",
             instance);
    }
    if (access(path, F_OK) == 0 && !is_playbook(path, &error)) {
        quit(EXIT_FAILURE, "%s\nOnly a playbook is replaced, so nothing was written.", error.text);
    }
    if (!json_file_write(path, json, is_playbook, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    cJSON_Delete(json);
    return EXIT_SUCCESS;
}

int command_playbook(int argc, char **argv)
{
    const char *json = NULL;
    const Usage usage = {
        "dugout playbook show|save [FILE]",
        "show  Checks and prints a playbook: the file, or with none the running stack's, or else "
        "the\n"
        "      built-in one.\n"
        "save  Writes the running stack's playbook, with the weights that it has learned.\n"
        "`dugout set strategy.playbook FILE` puts one in force.",
        "  dugout playbook show > plays.json\n"
        "  dugout playbook save learned.json\n",
        (Option[]){JSON_OPTION(&json), {0}},
        1,
        2};
    const Arguments arguments = options_parse(&usage, argc, argv);
    if (text_equal(arguments.words[0], "show")) {
        return show(arguments.instance, arguments.words[1], json);
    }
    if (!text_equal(arguments.words[0], "save") || !arguments.words[1]) {
        quit(EXIT_USAGE, "`dugout playbook` takes show, or save and a file");
    }
    return save(arguments.instance, arguments.words[1]);
}

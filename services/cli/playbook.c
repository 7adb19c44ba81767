#include "libshared/config/playbook.h"

#include "libshared/base/text.h"
#include "libshared/config/json_file.h"
#include "libshared/ipc/channel.h"
#include "libshared/schema/json.h"
#include "libshared/service/options.h"
#include "services/cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

static bool is_playbook(const char *path, Error *error)
{
    Playbook playbook;
    return playbook_load(path, &playbook, error);
}

/* The running stack's, and what its strategy has learned. False if none is running. */
static bool read_in_force(const char *instance, Playbook *playbook, Lessons *lessons)
{
    static ParamsFrame settings;
    static IntentFrame intents;
    ChoiceFrame choice;
    if (!channel_peek((RingName){instance, RING_PARAMS, NULL}, &settings)) {
        return false;
    }
    if (channel_peek((RingName){instance, RING_CHOICE, NULL}, &choice)) {
        channel_peek((RingName){instance, RING_INTENT, choice.seat}, &intents);
    }
    *playbook = settings.playbook;
    *lessons = intents.lessons;
    return true;
}

static int show(const char *instance, const char *path, bool one_line)
{
    Playbook playbook;
    Lessons lessons = {0};
    Error error;
    if ((path || !read_in_force(instance, &playbook, &lessons)) &&
        !playbook_load(path ? path : "", &playbook, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    (one_line ? json_print_line : json_print_indented)(playbook_json(&playbook, &lessons));
    return EXIT_SUCCESS;
}

static bool may_replace(const char *path, const Playbook *playbook, Error *error)
{
    Playbook old;
    if (!playbook_load(path, &old, error)) {
        return FAIL(error, "%s\nOnly a playbook is replaced", error->text);
    }
    const Play *lost = playbook_find_missing(&old, playbook);
    return !lost || FAIL(error,
                         "%s: its play \"%s\" is not the one in force: choose another name\n"
                         "That play would be lost",
                         path, lost->name);
}

static int save(const char *instance, const char *path)
{
    Playbook playbook;
    Lessons lessons;
    Error error;
    if (!read_in_force(instance, &playbook, &lessons)) {
        quit(EXIT_FAILURE, "the instance \"%s\" is not running, so it has learned nothing",
             instance);
    }
    if (access(path, F_OK) == 0 && !may_replace(path, &playbook, &error)) {
        quit(EXIT_FAILURE, "%s, so nothing was written.", error.text);
    }
    cJSON *json = playbook_json(&playbook, &lessons);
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

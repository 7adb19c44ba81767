#include "services/console/actions.h"

#include "libshared/base/array.h"
#include "libshared/base/install.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/channel.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The page does exactly what the command does, and shows its words. */
static bool run_command(const char *instance, const char *const *words, Error *said)
{
    const InstallPath program = install_path("bin", "dugout");
    const char *const argv[] = {program.text, words[0], "--instance", instance,
                                words[1],     words[2], words[3],     NULL};
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        return FAIL(said, "cannot make a pipe");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
    pid_t pid = 0;
    const int cause = posix_spawn(&pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(output[1]);
    char part[256];
    for (ssize_t size = 0; (size = read(output[0], part, sizeof part)) > 0;) {
        text_append(said->text, sizeof said->text, "%.*s", (int)size, part);
    }
    close(output[0]);
    int status = 0;
    return cause == 0 ? waitpid(pid, &status, 0) == pid && status == 0
                      : FAIL(said, "cannot run %s: %s", argv[0], strerror(cause));
}

/* Whoever could set a path or an address could run programs, or reach other machines. */
static bool may_tune(const char *key, Error *said)
{
    Param param;
    return param_find(key, &param, said) &&
           ((param.member->type()->kind != KIND_TEXT &&
             param.member->type()->kind != KIND_ENDPOINT) ||
            FAIL(said, "%s can only be changed on the field PC, with `dugout set`", key));
}

static bool find_label(const Type *type, const char *text, void *value)
{
    for (uint32_t i = 0; i < type->count; i++) {
        if (text_equal(type->labels[i], text)) {
            memcpy(value, &i, sizeof i);
            return true;
        }
    }
    return false;
}

/* `what` is "ball", or as in "blue 3"; `where` is as in "1.5 -2". */
static bool read_move(const char *what, const char *where, MeddleFrame *meddling)
{
    Name parts[4] = {0};
    double numbers[3] = {0};
    const int words = sscanf(what, "%47s %47s", parts[0], parts[1]);
    const bool sound = sscanf(where, "%47s %47s", parts[2], parts[3]) == 2 &&
                       text_to_number(parts[2], &numbers[1]) &&
                       text_to_number(parts[3], &numbers[2]) &&
                       (text_equal(what, "ball") ||
                        (words == 2 && find_label(TYPE_OF(Team), parts[0], &meddling->team) &&
                         text_to_number(parts[1], &numbers[0])));
    if (!sound || numbers[0] < 0 || numbers[0] >= MAX_ROBOTS ||
        fabs(numbers[1]) + fabs(numbers[2]) > 1000) {
        return false;
    }
    meddling->what = words == 2 ? MEDDLING_ROBOT : MEDDLING_BALL;
    meddling->robot = (uint32_t)numbers[0];
    meddling->position = vec2((float)numbers[1], (float)numbers[2]);
    return true;
}

bool action_read(const char *name, const char *first, const char *second, Action *action,
                 Error *said)
{
    first = first ? first : "";
    second = second ? second : "";
    /* "--" keeps the page's words from being taken for options. */
    const struct {
        const char *name;
        Action action;
    } commands[] = {{"stop", {{"stop"}}},
                    {"resume", {{"resume"}}},
                    {"strategies", {{"swap", "--list"}}},
                    {"swap", {{"swap", "--", first}}},
                    {"shadow", {{"swap", "--shadow", "--", first}}},
                    {"no-shadow", {{"swap", "--no-shadow", "--", first}}},
                    {"set", {{"set", "--", first, second}}}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal(name, commands[i].name)) {
            *action = commands[i].action;
            return !text_equal(name, "set") || may_tune(first, said);
        }
    }
    *action = (Action){.meddling.what = MEDDLING_COMMAND};
    if (text_equal(name, "move")) {
        return read_move(first, second, &action->meddling) ||
               FAIL(said, "the simulator cannot make that move");
    }
    if (text_equal(name, "call")) {
        return find_label(TYPE_OF(Call), first, &action->meddling.command) ||
               FAIL(said, "the referee has no such command");
    }
    return FAIL(said, "there is no such action");
}

bool action_run(const char *instance, const Action *action, Error *said)
{
    *said = (Error){0};
    if (action->words[0]) {
        return run_command(instance, action->words, said);
    }
    MeddleFrame meddling = action->meddling;
    return channel_has_writer((RingName){instance, RING_TRUTH, NULL})
               ? channel_post((RingName){instance, RING_MEDDLE, NULL}, &meddling, said)
               : FAIL(said, "that works only in the built-in simulator");
}

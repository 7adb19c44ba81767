#include "libshared/base/array.h"
#include "libshared/base/install.h"
#include "libshared/base/text.h"
#include "services/cli/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int become_replay(int argc, char **argv)
{
    (void)argc;
    const InstallPath program = install_path(INSTALL_SERVICES, "dugout-replay");
    execv(program.text, argv);
    quit(EXIT_FAILURE, "cannot run %s: %s. Build or install Dugout again", program.text,
         strerror(errno));
}

static const struct {
    const char *name;
    CommandMain *main;
    const char *about;
} COMMANDS[] = {
    {"run", command_run, "Run the pipeline in the foreground: on a field, a simulator or a log"},
    {"status", command_status, "Show each process's health, rate and latency"},
    {"doctor", command_doctor, "Check this PC and the field's network before a match"},
    {"swap", command_swap, "Change the strategy during play, or run one as a shadow"},
    {"stop", command_stop, "Stop every robot, whatever the referee says"},
    {"resume", command_resume, "Release that stop"},
    {"set", command_set, "Change a parameter during play"},
    {"console", command_console, "Print the address of the console's web page"},
    {"replay", become_replay, "Watch, check or export a recording or a game log"},
    {"echo", command_echo, "Print a ring's frames as JSON lines"},
    {"config", command_config, "Check, show or load a config file"},
    {"match", command_match, "Play whole matches in the simulator, as fast as they will go"},
    {"drill", command_drill, "Score one situation from many random starts"},
    {"playbook", command_playbook, "Show the set pieces, or save what has been learned of them"},
    {"calibrate", command_calibrate, "Measure the command delay, the carpet and the kicks"},
    {"plan", command_plan, "Plan every scene in a file"},
    {"track", command_track, "Run the world model over a game log"},
    {"reference", command_reference, "Print the reference of parameters, frames or OSC addresses"},
    {"unit-hook", command_unit_hook, NULL},
};

static void show_help(FILE *out)
{
    fputs("Usage: dugout COMMAND [OPTIONS]\n\n"
          "The software on a RoboCup Small Size League team's field PC.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i].about) {
            fprintf(out, "  %-11s %s\n", COMMANDS[i].name, COMMANDS[i].about);
        }
    }
    fputs("\nExamples:\n"
          "  dugout run --sim            Play 11 v 11 in the built-in simulator\n"
          "  dugout status               See how it is going, from another terminal\n"
          "  dugout run --help           Every command has its own help\n",
          out);
}

static int run_command(int argc, char **argv)
{
    Spelling spelling = {.typed = argv[0]};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal(argv[0], COMMANDS[i].name)) {
            return COMMANDS[i].main(argc, argv);
        }
        spelling_consider(&spelling, COMMANDS[i].name, COMMANDS[i].name);
    }
    if (spelling.best[0]) {
        quit(EXIT_USAGE, "unknown command \"%s\": did you mean \"%s\"?", argv[0], spelling.best);
    }
    quit(EXIT_USAGE, "unknown command \"%s\": `dugout --help` lists them", argv[0]);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        show_help(stderr);
        return EXIT_USAGE;
    }
    int status = EXIT_SUCCESS;
    if (text_equal(argv[1], "--help") || text_equal(argv[1], "-h") || text_equal(argv[1], "help")) {
        show_help(stdout);
    } else if (text_equal(argv[1], "--version")) {
        puts("dugout " DUGOUT_VERSION);
    } else {
        status = run_command(argc - 1, argv + 1);
    }
    return flush_output(status);
}

/* The subcommands. Each takes its own arguments, with its name as argv[0], and returns a status. */
#pragma once

#include "libshared/service/options.h"

typedef int CommandMain(int argc, char **argv);

CommandMain command_run;
CommandMain command_status;
CommandMain command_doctor;
CommandMain command_swap;
CommandMain command_stop;
CommandMain command_resume;
CommandMain command_set;
CommandMain command_echo;
CommandMain command_console;
CommandMain command_replay;
CommandMain command_plan;
CommandMain command_track;
CommandMain command_match;
CommandMain command_drill;
CommandMain command_playbook;
CommandMain command_calibrate;
CommandMain command_config;
CommandMain command_reference;
CommandMain command_unit_hook;

/* Uses of --set on one command line. */
constexpr int MAX_SETTINGS = 32;

#define JSON_OPTION(value) {"json", NULL, "Print JSON", value, 0}
#define CONFIG_OPTION(value)                                                                       \
    {"config", "FILE", "The config (default: /etc/dugout/dugout.json, if there is one)", value, 0}

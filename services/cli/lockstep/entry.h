/* The options that `dugout match` and `dugout drill` share. */
#pragma once

#include "services/cli/commands.h"
#include "services/cli/lockstep/bout.h"

typedef struct {
    const char *division, *seed, *record, *config, *json;
    const char *settings[MAX_SETTINGS + 1];
} Entry;

// clang-format off
#define ENTRY_OPTIONS(entry)                                                                       \
    {"division", "A|B|5v5", "The field and the number of robots (default: A)",                     \
     &(entry).division, 0},                                                                        \
    {"seed", "N", "Of the first; each next one takes the next (default: 1)", &(entry).seed, 0},    \
    {"record", "FILE", "Write a recording of blue's view, for `dugout replay`",                    \
     &(entry).record, 0},                                                                          \
    {"set", "KEY=VALUE", "Override a parameter; may be repeated", (entry).settings,                \
     MAX_SETTINGS - 1},                                                                            \
    CONFIG_OPTION(&(entry).config), JSON_OPTION(&(entry).json)
// clang-format on

/* Each of these exits on failure. `more` are further settings, ending with NULL. */
ParamsFrame entry_settings(const Entry *entry, const char *const *more);
/* The same in two halves, for a caller with changes of its own to make between. */
Params entry_config(const Entry *entry);
ParamsFrame entry_override(const Entry *entry, const Params *config, const char *const *more);

uint32_t entry_seed(const Entry *entry);

/* NULL if no recording was asked for. It never replaces a file that is not a recording. */
Tape *entry_open_tape(const Entry *entry);
void entry_close_tape(const Entry *entry, Tape *tape);

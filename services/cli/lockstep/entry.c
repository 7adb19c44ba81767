#include "services/cli/lockstep/entry.h"

#include "libshared/config/config.h"
#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "libshared/recording/recording.h"
#include "libshared/service/options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Params entry_config(const Entry *entry)
{
    Params params;
    Error error;
    if (!config_load(entry->config, &params, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    /* What was measured of real robots and a real carpet is not true of the simulator's. */
    const Params defaults = params_defaults();
    params.ball = defaults.ball;
    params.radio.kick_gains_count = params.radio.chip_gains_count = 0;
    params.robot.command_delay_s = defaults.robot.command_delay_s;
    params.vision.source = VIEWPOINT_OVERHEAD;
    return params;
}

ParamsFrame entry_settings(const Entry *entry, const char *const *more)
{
    const Params config = entry_config(entry);
    return entry_override(entry, &config, more);
}

ParamsFrame entry_override(const Entry *entry, const Params *config, const char *const *more)
{
    ParamsFrame settings = {.params = *config};
    Params *params = &settings.params;
    Error error;
    if ((entry->division && !param_set(params, "simulator.division", entry->division, &error)) ||
        !params_set_all(params, entry->settings, &error) ||
        (more && !params_set_all(params, more, &error)) ||
        !settings_load_playbook(&settings, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    return settings;
}

uint32_t entry_seed(const Entry *entry)
{
    return option_count("seed", entry->seed, 1, 0, 4000000000U);
}

Tape *entry_open_tape(const Entry *entry)
{
    static Tape tape;
    struct stat file;
    if (!entry->record) {
        return NULL;
    }
    if (stat(entry->record, &file) == 0 && file.st_size > 0 && !recording_is_one(entry->record)) {
        quit(EXIT_FAILURE, "%s exists and is not a recording: choose another name", entry->record);
    }
    const int fd = open(entry->record, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0) {
        quit(EXIT_FAILURE, "%s: %s", entry->record, strerror(errno));
    }
    tape_begin(&tape, fd, "lockstep", BOUT_START);
    return &tape;
}

void entry_close_tape(const Entry *entry, Tape *tape)
{
    Error error;
    if (tape && !(tape_end(tape, &error) &&
                  (close(tape->fd) == 0 || FAIL(&error, "%s", strerror(errno))))) {
        quit(EXIT_FAILURE, "%s: %s", entry->record, error.text);
    }
}

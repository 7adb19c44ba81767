/* Starting and ending the stack that a rig plays against. */
#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/service/options.h"
#include "tests/support/rig.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Stopping the target returns before its stages have gone; stopping this waits for them all. */
#define LAST_TO_STOP "dugout-config"

constexpr int MAX_ARGUMENTS = 32;

const char *rig_manager(void)
{
    return getenv("DUGOUT_TEST_MANAGER");
}

Ending rig_systemctl(Rig *rig, const char *verb, const char *unit)
{
    Name manager;
    TEXT_SET(manager, "--%s", rig_manager());
    return rig_play_beside(rig, PROGRAM("systemctl", manager, verb, unit));
}

void rig_write_config(const Params *params)
{
    cJSON *json = config_json(params);
    char *text = cJSON_Print(json);
    write_file(config_default_path(), text);
    cJSON_free(text);
    cJSON_Delete(json);
}

void rig_launch(Rig *rig, const char *const *extra)
{
    if (rig_manager()) {
        /* A test that failed may have left its stack up. */
        rig_systemctl(rig, "stop", LAST_TO_STOP);
        instance_remove(rig->instance);
        rig_write_config(&rig->params);
        const Ending started = rig_systemctl(rig, "start", "dugout.target");
        if (started.status != 0) {
            quit(EXIT_FAILURE, "dugout.target did not start: %s", started.err);
        }
        return;
    }
    setenv("DUGOUT_CONFIG", scratch_text(""), true);
    rig_write_config(&rig->params);
    const EndpointText vision = endpoint_text(rig->params.vision.address);
    const EndpointText referee = endpoint_text(rig->params.referee.address);
    const EndpointText radio = endpoint_text(rig->params.radio.address);
    const char *argv[MAX_ARGUMENTS] = {DUGOUT,    "run",      "--vision",  vision.text,
                                       "--radio", radio.text, "--referee", referee.text};
    for (size_t count = 8; extra && *extra; count++) {
        argv[count] = *extra++;
    }
    rig->run = program_start(argv);
}

Ending rig_finish(Rig *rig)
{
    const Ending ending =
        rig_manager() ? rig_systemctl(rig, "stop", LAST_TO_STOP) : program_end(rig->run, SIGINT);
    rig_play(rig, 0);
    return ending;
}

const Snapshot *rig_snapshot(const Rig *rig)
{
    static Snapshot snapshot;
    Error error;
    snapshot_take(&snapshot, rig->instance, &error);
    return &snapshot;
}

pid_t rig_pid(const Rig *rig, const char *process)
{
    static Snapshot snapshot;
    snapshot_processes(&snapshot, rig->instance);
    const Process *found = snapshot_process(&snapshot, process);
    return found && found->state < PROCESS_DEAD ? (pid_t)found->health.pid : 0;
}

pid_t rig_signal(const Rig *rig, const char *process, int number)
{
    const pid_t pid = rig_pid(rig, process);
    return pid > 0 && kill(pid, number) == 0 ? pid : 0;
}

pid_t rig_manager_pid(const Rig *rig)
{
    return rig_manager() ? pid_from_environment("DUGOUT_TEST_MANAGER_PID") : rig->run.pid;
}

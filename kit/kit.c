#include "kit/kit.h"

#include "kit/dugout.h"
#include "libshared/schema/describe.h"
#include "libshared/strategy/host.h"
#include "libshared/strategy/lockstep.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static Host host;
static Question question;
/* The tool's socket, or -1 in a live stack. */
static int lockstep = -1;

/* To systemd, status 0 means that a strategy has been replaced, and must stay gone. */
static void fail_if_deserting(int status, void *unused)
{
    (void)unused;
    const HealthFrame *health = &host.service.health;
    if (status == EXIT_SUCCESS && !health->stopped && health->pid == (uint32_t)getpid()) {
        fputs("dugout: this strategy exited before it was replaced\n", stderr);
        fflush(NULL);
        _exit(EXIT_FAILURE);
    }
}

void kit_open(int argc, char **argv)
{
    /* The log is no terminal, so lines would be held back, and lost at a kill. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    const Arguments arguments = host_arguments(argc, argv);
    const char *socket = getenv(LOCKSTEP_VARIABLE);
    if (socket) {
        lockstep = (int)strtol(socket, NULL, 10);
        host.in = (StrategyInput){&question.world, &question.progress, &question.settings, NULL,
                                  &host.mind};
    } else {
        host_start(&host, arguments, false);
        on_exit(fail_if_deserting, NULL);
    }
}

const StrategyInput *kit_next(void)
{
    if (lockstep < 0) {
        return host_next(&host) ? &host.in : NULL;
    }
    if (recv(lockstep, &question, sizeof question, 0) <= 0) {
        return NULL;
    }
    if (question.layout != lockstep_layout()) {
        quit(EXIT_FOR_GOOD, "this strategy was built for other frames: build it again");
    }
    host.intents = strategy_blank(&host.in, question.now);
    return &host.in;
}

IntentFrame *kit_intents(void)
{
    return &host.intents;
}

Limits kit_limits(void)
{
    return robot_limits(&host.in.settings->params.robot);
}

void kit_publish(void)
{
    if (lockstep < 0) {
        host_publish(&host);
    } else {
        send(lockstep, &host.intents, sizeof host.intents, MSG_NOSIGNAL);
    }
}

int kit_close(void)
{
    return lockstep < 0 ? service_finish(&host.service) : EXIT_SUCCESS;
}

const char *kit_schema(void)
{
    static char *text;
    if (!text) {
        cJSON *json = schema_describe();
        text = cJSON_PrintUnformatted(json);
        cJSON_Delete(json);
    }
    return text;
}

int strategy_main(int argc, char **argv, void (*decide)(const StrategyInput *in, Intent *intents))
{
    kit_open(argc, argv);
    for (const StrategyInput *in; (in = kit_next());) {
        decide(in, host.intents.robots);
        kit_publish();
    }
    return kit_close();
}

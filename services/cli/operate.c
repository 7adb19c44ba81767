/* The operator's stop and its release, and live tuning. */
#include "libshared/base/clock.h"
#include "libshared/ipc/channel.h"
#include "services/cli/commands.h"
#include "services/cli/settings.h"

#include <stdio.h>
#include <stdlib.h>

#define PATIENCE (500 * MILLISECOND)

/* A mistyped --instance must not look like a stop that worked. */
static void require_running(const char *instance)
{
    Reader params;
    Error error;
    reader_open(&params, (RingName){instance, RING_PARAMS, NULL});
    if (!reader_check(&params, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (params.status == RING_ABSENT) {
        quit(EXIT_FAILURE, "the instance \"%s\" is not running, so nothing was changed", instance);
    }
    reader_close(&params);
}

static bool radio_confirms(const char *instance, uint64_t stop_seq)
{
    Reader reader;
    CommandsFrame commands = {0};
    const Nanos give_up = clock_now() + PATIENCE;
    reader_open(&reader, (RingName){instance, RING_COMMANDS, NULL});
    const Nanos asked = clock_now();
    while ((commands.stop_seq != stop_seq || commands.stamp.now_ns < asked) &&
           clock_now() < give_up) {
        reader_wait(&reader, give_up);
        reader_newest(&reader, &commands);
    }
    reader_close(&reader);
    return clock_now() < give_up;
}

static int set_stop(const Usage *usage, int argc, char **argv, bool stopped)
{
    const char *instance = options_parse(usage, argc, argv).instance;
    require_running(instance);
    StopFrame stop = {.stopped = stopped};
    Error error;
    if (!channel_post((RingName){instance, RING_STOP, NULL}, &stop, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    puts(stopped ? "Stopped, until `dugout resume`." : "Resumed: the robots obey the referee.");
    if (!radio_confirms(instance, stop.stamp.seq)) {
        puts("Radio is not sending now. It will obey this when it starts.");
    }
    return EXIT_SUCCESS;
}

int command_stop(int argc, char **argv)
{
    const Usage usage = {"dugout stop",
                         "Makes radio stop every robot, whatever the referee and the other "
                         "processes say.\nThe stop outlasts the restart of any process, "
                         "but not a reboot or the end of `dugout run`.",
                         "  dugout stop\n"};
    return set_stop(&usage, argc, argv, true);
}

int command_resume(int argc, char **argv)
{
    const Usage usage = {"dugout resume", "Releases the operator's stop.", "  dugout resume\n"};
    return set_stop(&usage, argc, argv, false);
}

int command_set(int argc, char **argv)
{
    const Usage usage = {
        "dugout set KEY VALUE",
        "Changes one parameter in the running stack, until the config is next loaded.\n"
        "`dugout config show` prints what is in force, as a config to keep.",
        "  dugout set robot.max_speed 1.5\n"
        "  dugout set telemetry.destinations 10.0.0.5:9000,127.0.0.1:9000\n",
        NULL,
        2,
        2};
    const Arguments arguments = options_parse(&usage, argc, argv);
    require_running(arguments.instance);
    /* Read and written under the writer's lock, so that two at once lose neither change. */
    Writer writer;
    ParamsFrame settings;
    Error error = {"no parameters are in force: run `dugout config load`"};
    if (!writer_open(&writer, (RingName){arguments.instance, RING_PARAMS, NULL}, PATIENCE,
                     &error) ||
        !writer_recall(&writer, &settings) ||
        !settings_change(arguments.instance, &settings, arguments.words[0], arguments.words[1],
                         &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    settings.stamp.now_ns = clock_now();
    writer_publish(&writer, &settings);
    writer_close(&writer);
    printf("%s = %s\n", arguments.words[0], arguments.words[1]);
    return EXIT_SUCCESS;
}

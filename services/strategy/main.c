/* Runs a built-in strategy, or becomes a team's own. */
#include "libshared/config/params.h"
#include "libshared/strategy/host.h"
#include "services/strategy/built_in.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    static Host host;
    const Arguments arguments = host_arguments(argc, argv);
    const char *seat = arguments.words[0];
    ParamsFrame settings = {.params = params_defaults()};
    channel_peek((RingName){arguments.instance, RING_PARAMS, NULL}, &settings);
    StrategySource source;
    Error error;
    if (!strategy_locate(seat_of(seat).strategy, &settings.params, &source, &error)) {
        quit(EXIT_FOR_GOOD, "%s", error.text);
    }
    if (!source.built_in) {
        strategy_prepare_environment();
        execl(source.program, source.program, "--instance", arguments.instance, seat, NULL);
        quit(EXIT_FOR_GOOD, "cannot run %s: %s", source.program, strerror(errno));
    }
    host_start(&host, arguments, true);
    while (host_next(&host)) {
        source.built_in->decide(&host.in, host.intents.robots);
        host_publish(&host);
    }
    return service_finish(&host.service);
}

#include "libshared/ipc/channel.h"
#include "libshared/net/endpoint.h"
#include "services/cli/commands.h"
#include "services/console/access.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int command_console(int argc, char **argv)
{
    const Usage usage = {
        "dugout console",
        "Prints the console's address. If it listens beyond loopback, this also prints the\n"
        "address with the token that lets another machine operate it.",
        "  xdg-open \"$(dugout console | head -n 1)\"\n"};
    const char *instance = options_parse(&usage, argc, argv).instance;
    const RingName ring = {instance, RING_HEALTH, "console"};
    HealthFrame health;
    ParamsFrame settings;
    if (!channel_has_writer(ring) || !channel_peek(ring, &health) || !health.address[0] ||
        !channel_peek((RingName){instance, RING_PARAMS, NULL}, &settings)) {
        quit(EXIT_FAILURE, "the console is not running: `dugout status` may say why");
    }
    puts(health.address);
    const Endpoint address = settings.params.console.address;
    if (endpoint_is_loopback(address)) {
        return EXIT_SUCCESS;
    }
    Name token;
    Line host = "";
    Error error;
    if (!access_token(instance, token, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    gethostname(host, sizeof host - 1);
    printf("http://%s%s#%s\n",
           address.host ? endpoint_text((Endpoint){address.host, 0}).text : host,
           strrchr(health.address, ':'), token);
    return EXIT_SUCCESS;
}

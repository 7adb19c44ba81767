#include "libshared/base/text.h"
#include "libshared/service/service.h"
#include "services/console/access.h"
#include "services/console/server.h"
#include "services/console/sources.h"

int main(int argc, char **argv)
{
    static Service service;
    static Server server;
    service_start(&service, &(ServiceSpec){"console", PRIORITY_ORDINARY, OBSERVER_PATIENCE},
                  service_instance(argc, argv));
    server.source = source_live(service.instance);
    Error error;
    bool serving = false;
    /* Play does not need the console, so an address that is not up yet is only a thing to retry. */
    for (Nanos retry = 0; service_wait(&service, NULL, serving ? service.now + SECOND : retry);) {
        if (!serving && service.now >= retry) {
            retry = service.now + SECOND / 2;
            serving = access_token(service.instance, server.token, &error) &&
                      server_start(&server, service.settings.params.console.address, &error);
            if (serving) {
                TEXT_SET(service.health.address, "%s", server.url);
                log_say(LOG_INFO, "watch at %s", server.url);
            } else {
                service_problem(&service, "%s", error.text);
            }
        }
    }
    if (serving) {
        server_stop(&server);
    }
    return service_finish(&service);
}

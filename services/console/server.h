/* The console's HTTP server, on threads of its own. routes.h says what it answers. */
#pragma once

#include "libshared/base/error.h"
#include "services/console/sources.h"

typedef struct {
    Source source;
    /* Empty where nothing can be operated. */
    Name token;
    Line url;
    /* Where it listens. */
    Endpoint address;
    struct MHD_Daemon *daemon;
} Server;

/* Set the source and the token first. If the port is taken, any free one is used. */
bool server_start(Server *server, Endpoint address, Error *error);

void server_stop(Server *server);

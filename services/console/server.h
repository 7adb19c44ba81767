/* The console's HTTP server, on threads of its own. docs/console.md lists what it answers. */
#pragma once

#include "libshared/base/error.h"
#include "services/console/scene.h"

#include <pthread.h>

typedef struct {
    Source source;
    /* Empty where nothing can be operated. */
    Name token;
    Line url;
    /* Where it listens. */
    Endpoint address;
    struct MHD_Daemon *daemon;
    pthread_mutex_t lock;
} Server;

/* Set the source and the token first. If the port is taken, any free one is used. */
bool server_start(Server *server, Endpoint address, Error *error);

void server_stop(Server *server);

/* A team's connection to the game controller. Every call may block for a few seconds. */
#pragma once

#include <openssl/types.h>

#include "libshared/base/error.h"
#include "libshared/league/wire.h"
#include "schemas/proto/team.pb-c.h"

/* Whom we register with, and as whom. */
typedef struct {
    Endpoint address;
    Team color;
    Name name;
    /* A PEM file; with none, nothing is signed. */
    Line key;
} Identity;

typedef struct {
    Identity identity;
    /* Negative while there is no connection. */
    int fd;
    EVP_PKEY *key;
    Line token;
    bool verified;
    Packet packet;
    Arena arena;
} Client;

bool client_register(Client *client, const Identity *identity, Error *error);

/* Fails if the controller rejects the request, or if the connection is lost, which closes it. */
bool client_ask(Client *client, Wire__Request request, Error *error);

void client_close(Client *client);

/* A TCP connection that never blocks. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/net/packet.h"

/* Starts to connect; -1 on failure. */
int tcp_open(Endpoint to, Error *error);

/* False, with errno, once the connection has failed. A packet that cannot go now is dropped. */
bool tcp_send(int fd, const Packet *packet);

#pragma once

#include <netinet/in.h>

#include "libshared/base/error.h"
#include "schemas/frames.h"

#define LOOPBACK_HOST 0x7f000001U

typedef struct {
    char text[24];
} EndpointText;

/* Reads HOST:PORT, or HOST for port 0. A name is resolved here, once, and may block. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);

/* The numeric form, without the port if that is 0. */
EndpointText endpoint_text(Endpoint endpoint);

struct sockaddr_in endpoint_socket_address(Endpoint endpoint);
Endpoint endpoint_from_socket_address(struct sockaddr_in address);

static inline bool endpoint_equal(Endpoint a, Endpoint b)
{
    return a.host == b.host && a.port == b.port;
}

/* The endpoint, with this port if it has none. */
static inline Endpoint endpoint_or_port(Endpoint endpoint, uint32_t port)
{
    return (Endpoint){endpoint.host, endpoint.port ? endpoint.port : port};
}

static inline bool endpoint_is_loopback(Endpoint endpoint)
{
    return endpoint.host >> 24 == 127;
}

static inline bool endpoint_is_multicast(Endpoint endpoint)
{
    return endpoint.host >> 28 == 14;
}

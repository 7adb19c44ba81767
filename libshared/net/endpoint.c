#include "libshared/net/endpoint.h"

#include "libshared/base/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

static bool resolve(const char *host, uint32_t *address, Error *error)
{
    struct in_addr numeric;
    if (inet_pton(AF_INET, host, &numeric) == 1) {
        *address = ntohl(numeric.s_addr);
        return true;
    }
    /* The resolver would read a bare port, or "10.1.2", as an address. */
    if (host[strspn(host, "0123456789.")] == '\0') {
        return FAIL(error, "\"%s\" is not an IPv4 address: write HOST:PORT, as in 127.0.0.1:10006",
                    host);
    }
    struct addrinfo *found = NULL;
    const int status = getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found);
    if (status != 0) {
        return FAIL(error, "cannot find the host \"%s\" (%s): write its IPv4 address", host,
                    gai_strerror(status));
    }
    *address = ntohl(((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr);
    freeaddrinfo(found);
    return true;
}

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error)
{
    char host[256];
    TEXT_SET(host, "%s", text);
    char *colon = strchr(host, ':');
    double port = 0;
    if (colon) {
        *colon = '\0';
        if (!text_to_number(colon + 1, &port) || port < 1 || port > 65535 || port != floor(port)) {
            return FAIL(error,
                        "\"%.64s\" has no valid port: write HOST:PORT, with a port from 1 "
                        "to 65535",
                        text);
        }
    }
    endpoint->port = (uint32_t)port;
    return resolve(host, &endpoint->host, error);
}

EndpointText endpoint_text(Endpoint endpoint)
{
    char host[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &(struct in_addr){htonl(endpoint.host)}, host, sizeof host);
    EndpointText out;
    if (endpoint.port) {
        TEXT_SET(out.text, "%s:%u", host, endpoint.port);
    } else {
        TEXT_SET(out.text, "%s", host);
    }
    return out;
}

struct sockaddr_in endpoint_socket_address(Endpoint endpoint)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)endpoint.port),
                                .sin_addr = {htonl(endpoint.host)}};
}

Endpoint endpoint_from_socket_address(struct sockaddr_in address)
{
    return (Endpoint){ntohl(address.sin_addr.s_addr), ntohs(address.sin_port)};
}

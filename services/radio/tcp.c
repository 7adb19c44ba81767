#include "services/radio/tcp.h"

#include "libshared/net/endpoint.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Commands that cannot be delivered in this long end the connection, so that none arrives stale. */
static const int PATIENCE_MS = 1000;
static const int ON = 1;

int tcp_open(Endpoint to, Error *error)
{
    const struct sockaddr_in address = endpoint_socket_address(to);
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &ON, sizeof ON) == 0 &&
        setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &PATIENCE_MS, sizeof PATIENCE_MS) == 0 &&
        (connect(fd, (const struct sockaddr *)&address, sizeof address) == 0 ||
         errno == EINPROGRESS)) {
        return fd;
    }
    error_set(error, "cannot connect to %s: %s", endpoint_text(to).text, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

bool tcp_send(int fd, const Packet *packet)
{
    return send(fd, packet->bytes, packet->size, MSG_NOSIGNAL) >= 0 || errno == EAGAIN;
}

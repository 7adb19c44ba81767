#include "libshared/net/udp.h"

#include "libshared/base/clock.h"

#include <errno.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

constexpr int MAX_INTERFACES = 64;

static void switch_on(int fd, int option)
{
    setsockopt(fd, SOL_SOCKET, option, &(int){1}, sizeof(int));
}

int udp_open(Error *error)
{
    const int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        return -1;
    }
    switch_on(fd, SO_TIMESTAMPNS);
    return fd;
}

int udp_listen(Endpoint address, Error *error)
{
    const int fd = udp_open(error);
    if (fd < 0) {
        return -1;
    }
    /* Every member gets a group's packets, but two unicast listeners would steal each other's. */
    if (endpoint_is_multicast(address)) {
        switch_on(fd, SO_REUSEADDR);
    }
    const struct sockaddr_in local = endpoint_socket_address(address);
    if (bind(fd, (const struct sockaddr *)&local, sizeof local) != 0) {
        error_set(error, "cannot listen on %s: %s. %s", endpoint_text(address).text,
                  strerror(errno),
                  errno == EADDRINUSE ? "Stop the program that has it, or use another port"
                                      : "Use a multicast group, or an address of this PC");
        close(fd);
        return -1;
    }
    return fd;
}

int udp_join(int fd, Endpoint group)
{
    struct ifreq interfaces[MAX_INTERFACES];
    struct ifconf list = {.ifc_len = sizeof interfaces, .ifc_req = interfaces};
    if (ioctl(fd, SIOCGIFCONF, &list) != 0) {
        return 0;
    }
    int joined = 0;
    for (size_t i = 0; i < (size_t)list.ifc_len / sizeof *interfaces; i++) {
        if (ioctl(fd, SIOCGIFINDEX, &interfaces[i]) != 0) {
            continue;
        }
        const struct ip_mreqn request = {.imr_multiaddr = {htonl(group.host)},
                                         .imr_ifindex = interfaces[i].ifr_ifindex};
        if (setsockopt(fd, IPPROTO_IP, IP_ADD_MEMBERSHIP, &request, sizeof request) == 0 ||
            errno == EADDRINUSE) {
            joined++;
        } else if (errno == ENOBUFS) {
            return -1;
        }
    }
    return joined;
}

Endpoint udp_address(int fd)
{
    struct sockaddr_in local = {0};
    getsockname(fd, (struct sockaddr *)&local, &(socklen_t){sizeof local});
    return endpoint_from_socket_address(local);
}

/* The kernel stamps on the wall clock, which can be stepped: believe only a plausible wait. */
static Nanos arrival_time(struct msghdr *message)
{
    const Nanos now = clock_now();
    const struct cmsghdr *control = CMSG_FIRSTHDR(message);
    if (!control || control->cmsg_type != SCM_TIMESTAMPNS) {
        return now;
    }
    struct timespec stamp;
    memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
    const Nanos waited = clock_unix() - timespec_nanos(stamp);
    return waited > 0 && waited < 10 * SECOND ? now - waited : now;
}

bool udp_receive(int fd, Packet *packet)
{
    struct sockaddr_in sender = {0};
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr message = {.msg_name = &sender,
                             .msg_namelen = sizeof sender,
                             .msg_iov = &(struct iovec){packet->bytes, sizeof packet->bytes},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    const ssize_t size = recvmsg(fd, &message, MSG_TRUNC);
    if (size < 0) {
        return false;
    }
    packet->size = (size_t)size;
    packet->source = endpoint_from_socket_address(sender);
    packet->arrival_ns = arrival_time(&message);
    return true;
}

bool udp_send(int fd, Endpoint to, const void *bytes, size_t size)
{
    const struct sockaddr_in address = endpoint_socket_address(to);
    return sendto(fd, bytes, size, 0, (const struct sockaddr *)&address, sizeof address) >= 0;
}

void udp_wait(int fd, Nanos deadline)
{
    const struct timespec span = timespec_from(later(deadline - clock_now(), 0));
    ppoll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, &span, NULL);
}

bool udp_free_ports(Endpoint *const *addresses, size_t count, Error *error)
{
    if (count == 0) {
        return true;
    }
    /* Each is held while the rest are chosen, so that they all differ. */
    const int fd = udp_listen((Endpoint){LOOPBACK_HOST, 0}, error);
    if (fd < 0) {
        return false;
    }
    **addresses = udp_address(fd);
    const bool found = udp_free_ports(addresses + 1, count - 1, error);
    close(fd);
    return found;
}

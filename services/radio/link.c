#include "services/radio/link.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "services/radio/serial.h"

/* Under a flood, commands must still go out. */
enum {
    MOST_REPLIES = 64
};

static const Backend *backend_of(const Link *link)
{
    return BACKENDS[link->destination.protocol];
}

Destination destination_of(const RadioParams *params, Team team)
{
    const Backend *backend = BACKENDS[params->backend];
    Destination destination = {params->backend, team};
    if (backend->serial) {
        destination.channel = params->channel;
        memcpy(destination.device, params->device, sizeof destination.device);
    } else {
        destination.address = endpoint_or_port(params->address, backend->ports[team]);
    }
    return destination;
}

void link_begin(Link *link, Destination destination)
{
    link->destination = destination;
    link->fd = -1;
}

bool link_open(Link *link, Error *error)
{
    const Destination *to = &link->destination;
    const Endpoint replies = {endpoint_is_loopback(to->address) ? LOOPBACK_HOST : 0,
                              backend_of(link)->reply_ports[to->team]};
    link->dialogue = (Dialogue){.channel = to->channel};
    link->fd = backend_of(link)->serial ? serial_open(to->device, error)
               : replies.port           ? udp_listen(replies, error)
                                        : udp_open(error);
    return link->fd >= 0;
}

void link_close(Link *link)
{
    if (link->fd >= 0 && backend_of(link)->serial) {
        serial_close(link->fd);
    } else if (link->fd >= 0) {
        close(link->fd);
    }
    link->fd = -1;
}

static bool send_packet(Link *link, Error *error)
{
    const Destination *to = &link->destination;
    if (!backend_of(link)->serial) {
        return udp_send(link->fd, to->address, link->packet.bytes, link->packet.size) ||
               FAIL(error, "cannot send to %s: %s", endpoint_text(to->address).text,
                    strerror(errno));
    }
    if (serial_send(link->fd, &link->packet)) {
        return true;
    }
    link_close(link);
    return FAIL(error, "%s has gone: plug the transmitter in again", to->device);
}

bool link_transmit(Link *link, const Params *params, CommandsFrame *commands, Error *error)
{
    const Backend *backend = backend_of(link);
    const Exchange exchange = {&link->dialogue, params, commands, &link->arena};
    bool sent = true;
    for (uint32_t i = 0; sent && link->fd >= 0 && backend->encode(&exchange, i, &link->packet);
         i++) {
        sent = link->packet.size == 0 || send_packet(link, error);
    }
    commands->linked = sent && link->fd >= 0 && link->dialogue.ready;
    link->free_ns = clock_now() + backend->shortest;
    link->due_ns = later(commands->stamp.now_ns + backend->longest, link->free_ns);
    return sent;
}

void link_collect(Link *link, const Params *params, CommandsFrame *commands, PacketCounts *counts)
{
    const Backend *backend = backend_of(link);
    const Exchange exchange = {&link->dialogue, params, commands, &link->arena};
    for (int i = 0; i < MOST_REPLIES && link->fd >= 0 &&
                    (backend->serial ? serial_receive : udp_receive)(link->fd, &link->packet);
         i++) {
        packet_count(counts, backend->decode(&exchange, &link->packet));
    }
}

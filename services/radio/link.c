#include "services/radio/link.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "libshared/onboard/observation.h"
#include "libshared/onboard/sensors.h"
#include "services/radio/serial.h"
#include "services/radio/tcp.h"

/* Under a flood, commands must still go out. A stream gives up to 16 kB in one read. */
constexpr int MOST_REPLIES = 64;

static const Backend *backend_of(const Link *link)
{
    return BACKENDS[link->destination.protocol];
}

Destination destination_of(const RadioParams *params, Team team)
{
    const Backend *backend = BACKENDS[params->backend];
    const Carrier carrier = !backend->baud                               ? CARRIER_UDP
                            : params->device[0] || !backend->ports[team] ? CARRIER_SERIAL
                                                                         : CARRIER_TCP;
    Destination destination = {params->backend, carrier, team};
    if (carrier == CARRIER_SERIAL) {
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
    link->fd = link->relay_fd = -1;
}

bool link_open(Link *link, Error *error)
{
    const Destination *to = &link->destination;
    const Endpoint replies = {endpoint_is_loopback(to->address) ? LOOPBACK_HOST : 0,
                              backend_of(link)->reply_ports[to->team]};
    link->dialogue = (Dialogue){.channel = to->channel};
    link->fd = to->carrier == CARRIER_SERIAL
                   ? serial_open(to->device, backend_of(link)->baud, error)
               : to->carrier == CARRIER_TCP ? tcp_open(to->address, error)
               : replies.port               ? udp_listen(replies, error)
                                            : udp_open(error);
    return link->fd >= 0;
}

void link_close(Link *link)
{
    if (link->fd >= 0 && link->destination.carrier == CARRIER_SERIAL) {
        serial_close(link->fd);
    } else if (link->fd >= 0) {
        close(link->fd);
    }
    if (link->relay_fd >= 0) {
        close(link->relay_fd);
    }
    link->fd = link->relay_fd = -1;
}

static bool send_packet(Link *link, Error *error)
{
    const Destination *to = &link->destination;
    if (to->carrier == CARRIER_UDP) {
        return udp_send(link->fd, to->address, link->packet.bytes, link->packet.size) ||
               FAIL(error, "cannot send to %s: %s", endpoint_text(to->address).text,
                    strerror(errno));
    }
    if ((to->carrier == CARRIER_TCP ? tcp_send : serial_send)(link->fd, &link->packet)) {
        return true;
    }
    if (to->carrier == CARRIER_TCP) {
        error_set(error, "no connection to %s (%s): switch the robot on, or correct radio.address",
                  endpoint_text(to->address).text, strerror(errno));
    } else {
        error_set(error, "%s has gone: plug the transmitter in again", to->device);
    }
    link_close(link);
    return false;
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
    return sent && (!link->dialogue.complaint || link->fd < 0 ||
                    FAIL(error, "%s", link->dialogue.complaint));
}

static void relay(Link *link, Endpoint vision)
{
    const ObservationFrame *observation = &link->dialogue.observation;
    Error error;
    link->relay_fd = link->relay_fd < 0 ? udp_open(&error) : link->relay_fd;
    vision.host = vision.host && !endpoint_is_multicast(vision) ? vision.host : LOOPBACK_HOST;
    observation_write(observation, seconds(clock_now() - observation->stamp.capture_ns),
                      &link->packet);
    udp_send(link->relay_fd, vision, link->packet.bytes, link->packet.size);
}

void link_collect(Link *link, const Params *params, CommandsFrame *commands, PacketCounts *counts)
{
    const Backend *backend = backend_of(link);
    const Exchange exchange = {&link->dialogue, params, commands, &link->arena};
    const bool is_stream = link->destination.carrier != CARRIER_UDP;
    for (int i = 0; i < (is_stream ? 1 : MOST_REPLIES) && link->fd >= 0 &&
                    (is_stream ? serial_receive : udp_receive)(link->fd, &link->packet);
         i++) {
        packet_count(counts, backend->decode(&exchange, &link->packet));
    }
    if (link->dialogue.observation.odometry.present && is_onboard(params)) {
        relay(link, params->vision.address);
    }
    link->dialogue.observation.odometry.present = false;
}

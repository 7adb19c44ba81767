#include "services/simulator/station.h"

#include "libshared/config/params.h"
#include "libshared/net/udp.h"

bool station_open(Station *station, const Params *params, Error *error)
{
    const Endpoint radio =
        endpoint_or_port(params->radio.address,
                         params->team.color == TEAM_BLUE ? BLUE_CONTROL_PORT : YELLOW_CONTROL_PORT);
    if (!params_are_loopback(params, error)) {
        return false;
    }
    *station = (Station){udp_listen(radio, error), params->team.color, params->vision.address,
                         params->referee.address};
    return station->fd >= 0;
}

void station_send(const Station *station, const Packet *packet, RecordType type)
{
    udp_send(station->fd, type == RECORD_VISION ? station->vision : station->referee, packet->bytes,
             packet->size);
}

bool station_serve(const Station *station, Simulator *simulator, const SimulatorParams *params,
                   Packet *packet, Verdict *verdict)
{
    if (!udp_receive(station->fd, packet)) {
        return false;
    }
    *verdict = simulator_command(simulator, params, station->team, packet);
    if (*verdict == PACKET_ACCEPTED) {
        udp_send(station->fd, packet->source, packet->bytes, packet->size);
    }
    return true;
}

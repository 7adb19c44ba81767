#include "libshared/base/text.h"
#include "libshared/onboard/sensors.h"
#include "libshared/service/service.h"
#include "services/simulator/station.h"

#define TRUTH_INTERVAL (40 * MILLISECOND)

constexpr int MOST_COMMANDS_PER_WAKE = 32;

/* One for this instance, and one for its opponent if it has one. */
static size_t open_stations(Service *service, Station *stations, Pitch *pitch)
{
    Name opponent;
    TEXT_SET(opponent, "%s" OPPONENT_SUFFIX, service->instance);
    ParamsFrame settings[2] = {service->settings};
    const size_t count = 1 + channel_peek((RingName){opponent, RING_PARAMS, NULL}, &settings[1]);
    for (size_t i = 0; i < count; i++) {
        Error error;
        pitch_fit(pitch, settings[i].params.team.color, &settings[i].params);
        if (!station_open(&stations[i], &settings[i].params, &error)) {
            service_give_up(service, &error);
        }
    }
    return count;
}

static void serve(Service *service, const Station *station, Simulator *simulator, Packet *packet)
{
    const SimulatorParams *params = &service->settings.params.simulator;
    Verdict verdict = PACKET_ACCEPTED;
    for (int i = 0;
         i < MOST_COMMANDS_PER_WAKE && station_serve(station, simulator, params, packet, &verdict);
         i++) {
        packet_count(&service->health.packets, verdict);
    }
}

int main(int argc, char **argv)
{
    static Service service;
    static Simulator simulator;
    static Packet packet;
    static TruthFrame truth;
    service_start(&service, &(ServiceSpec){"simulator", PRIORITY_ORDINARY, OBSERVER_PATIENCE},
                  service_instance(argc, argv));
    Writer *truth_ring = service_writer(&service, RING_TRUTH, NULL);
    Reader *meddle_ring = service_reader(&service, RING_MEDDLE, NULL);
    Station stations[2];
    const SimulatorParams *params = &service.settings.params.simulator;
    simulator_start(&simulator, params, service.now);
    if (is_onboard(&service.settings.params)) {
        static MapFrame map;
        channel_peek((RingName){service.instance, RING_MAP, NULL}, &map);
        simulator_board(&simulator, &service.settings, &map);
    }
    const size_t count = open_stations(&service, stations, &simulator.pitch);

    while (service_wait(&service, NULL, simulator_due(&simulator))) {
        for (size_t i = 0; i < count; i++) {
            serve(&service, &stations[i], &simulator, &packet);
        }
        for (MeddleFrame meddling; reader_next(meddle_ring, &meddling);) {
            if (meddling.stamp.now_ns > service.health.started_ns) {
                simulator_meddle(&simulator, &meddling);
            }
        }
        for (RecordType type; simulator_next(&simulator, params, service.now, &packet, &type);) {
            for (size_t i = 0; i < count; i++) {
                station_send(&stations[i], &packet, type);
            }
        }
        if (simulator.umpire.stage == STAGE_FINISHED && simulator.umpire.stage_left_ns < 0) {
            simulator_play_again(&simulator, params);
        }
        if (simulator.pitch.now - truth.stamp.now_ns >= TRUTH_INTERVAL) {
            pitch_truth(&simulator.pitch, &truth);
            service_publish(&service, truth_ring, &truth);
        }
    }
    return service_finish(&service);
}

#include "libshared/service/service.h"
#include "services/world/onboard/navigator.h"
#include "services/world/world.h"

#include <string.h>

/* A restart takes in this much of the past, so that its first frame has confirmed tracks. */
constexpr int CATCH_UP_FRAMES = 48;

/* What both sources share. */
typedef struct {
    Service service;
    Reader *referee_ring, *commands_ring;
    Writer *out;
    RefereeFrame referee;
    ParamsFrame settings;
    WorldFrame frame;
} Process;

/* They are 7 KB and seldom change, so they are not copied for every packet. */
static void take_settings(Process *process)
{
    const ParamsFrame *newest = &process->service.settings;
    if (memcmp(&process->settings.stamp, &newest->stamp, sizeof(Stamp)) != 0) {
        process->settings = *newest;
    }
}

static void track_overhead(Process *process)
{
    static World world;
    static GeometryFrame geometry;
    Service *service = &process->service;
    Reader *detections_ring = service_reader(service, RING_DETECTIONS, NULL);
    Reader *geometry_ring = service_reader(service, RING_GEOMETRY, NULL);
    world_begin(&world, &process->frame);
    reader_rewind(detections_ring, CATCH_UP_FRAMES);
    WorldInput in = {&geometry, &process->referee, &process->settings};
    const Params *params = &service->settings.params;
    while (service_wait(service, detections_ring, world_due(&world, &params->world)) &&
           !is_onboard(params)) {
        if (world.new_detections == 0) {
            reader_newest(geometry_ring, &geometry);
            take_settings(process);
        }
        for (DetectionsFrame detections; reader_next(detections_ring, &detections);) {
            world_observe(&world, &detections, &in);
        }
        if (service->now >= world_due(&world, &params->world)) {
            reader_newest(process->referee_ring, &process->referee);
            for (CommandsFrame commands; reader_next(process->commands_ring, &commands);) {
                world_note_commands(&world, &commands);
            }
            in.debug = service_debug(service);
            world_step(&world, &in, service->now, &process->frame);
            service_publish(service, process->out, &process->frame);
        }
    }
}

static void track_onboard(Process *process)
{
    static Navigator navigator;
    static MapFrame map;
    static ChartFrame last_chart;
    Service *service = &process->service;
    Reader *observations_ring = service_reader(service, RING_OBSERVATIONS, NULL);
    Reader *map_ring = service_reader(service, RING_MAP, NULL);
    Writer *chart_ring = service_writer(service, RING_CHART, NULL);
    writer_recall(chart_ring, &last_chart);
    const NavigatorInput in = {&map, &process->referee, &process->settings};
    const Params *params = &service->settings.params;
    while (service_wait(service, observations_ring, navigator_due(&navigator, &params->world)) &&
           is_onboard(params)) {
        if (navigator.new_observations == 0) {
            service_read_setting(service, map_ring, RING_MAP, &map);
            take_settings(process);
        }
        if (navigator.stepped_ns == 0) {
            navigator_begin(&navigator, &in, &process->frame, &last_chart, service->now);
        }
        for (ObservationFrame observation; reader_next(observations_ring, &observation);) {
            navigator_observe(&navigator, &observation, &in);
        }
        if (service->now >= navigator_due(&navigator, &params->world)) {
            reader_newest(process->referee_ring, &process->referee);
            for (CommandsFrame commands; reader_next(process->commands_ring, &commands);) {
                navigator_note_commands(&navigator, &commands);
            }
            if (navigator_step(&navigator, &in, service->now, &process->frame)) {
                writer_publish_quietly(chart_ring, &navigator.evidence.chart);
            }
            service_publish(service, process->out, &process->frame);
        }
    }
}

/* A change of vision.source ends the process, which is then started again for the other. */
int main(int argc, char **argv)
{
    static Process process;
    Service *service = &process.service;
    service_start(service, &(ServiceSpec){"world", PRIORITY_WORLD, 1, .draws = true},
                  service_instance(argc, argv));
    process.referee_ring = service_reader(service, RING_REFEREE, NULL);
    process.commands_ring = service_reader(service, RING_COMMANDS, NULL);
    process.out = service_writer(service, RING_WORLD, NULL);
    writer_recall(process.out, &process.frame);
    reader_rewind(process.commands_ring, CATCH_UP_FRAMES);
    (is_onboard(&service->settings.params) ? track_onboard : track_overhead)(&process);
    return service_finish(service);
}

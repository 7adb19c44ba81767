#include "libshared/service/service.h"
#include "services/world/world.h"

/* A restart takes in this much of the past, so that its first frame already has confirmed tracks.
 */
enum {
    CATCH_UP_FRAMES = 48
};

int main(int argc, char **argv)
{
    static Service service;
    static World world;
    static GeometryFrame geometry;
    static RefereeFrame referee;
    static WorldFrame frame;
    static ParamsFrame settings;
    service_start(&service, &(ServiceSpec){"world", PRIORITY_WORLD, 1, .draws = true},
                  service_instance(argc, argv));
    Reader *detections_ring = service_reader(&service, RING_DETECTIONS, NULL);
    Reader *geometry_ring = service_reader(&service, RING_GEOMETRY, NULL);
    Reader *referee_ring = service_reader(&service, RING_REFEREE, NULL);
    Reader *commands_ring = service_reader(&service, RING_COMMANDS, NULL);
    Writer *out = service_writer(&service, RING_WORLD, NULL);
    writer_recall(out, &frame);
    world_begin(&world, &frame);
    reader_rewind(detections_ring, CATCH_UP_FRAMES);
    reader_rewind(commands_ring, CATCH_UP_FRAMES);

    WorldInput in = {&geometry, &referee, &settings};
    const WorldParams *params = &service.settings.params.world;
    while (service_wait(&service, detections_ring, world_due(&world, params))) {
        if (world.new_detections == 0) {
            reader_newest(geometry_ring, &geometry);
            settings = service.settings;
        }
        for (DetectionsFrame detections; reader_next(detections_ring, &detections);) {
            world_observe(&world, &detections, &in);
        }
        if (service.now >= world_due(&world, params)) {
            reader_newest(referee_ring, &referee);
            for (CommandsFrame commands; reader_next(commands_ring, &commands);) {
                world_note_commands(&world, &commands);
            }
            in.debug = service_debug(&service);
            world_step(&world, &in, service.now, &frame);
            service_publish(&service, out, &frame);
        }
    }
    return service_finish(&service);
}

#include "libshared/service/feed.h"
#include "services/vision/vision.h"

int main(int argc, char **argv)
{
    static Service service;
    static Feed feed = {.type = RECORD_VISION, .address = &service.settings.params.vision.address};
    static Vision vision;
    feed_start(&feed, &service, &(ServiceSpec){"vision", PRIORITY_VISION, 1}, argc, argv);
    Writer *detections = service_writer(&service, RING_DETECTIONS, NULL);
    Writer *geometry = service_writer(&service, RING_GEOMETRY, NULL);
    if (service.restarted) {
        writer_recall(geometry, &vision.geometry);
    }
    while (feed_wait(&feed)) {
        const VisionParams *params = &service.settings.params.vision;
        senders_choose(&vision.senders, params->senders, params->senders_count);
        while (feed_next(&feed)) {
            DetectionsFrame frame;
            const VisionResult result = vision_step(&vision, &feed.packet, service.now, &frame);
            if (result.has_geometry) {
                writer_publish(geometry, &vision.geometry);
            }
            if (result.has_detections) {
                service_publish(&service, detections, &frame);
            }
            feed_count(&feed, result.verdict);
        }
    }
    return service_finish(&service);
}

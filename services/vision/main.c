#include "libshared/onboard/sensors.h"
#include "libshared/service/feed.h"
#include "services/vision/onboard.h"

typedef struct {
    Service service;
    Feed feed;
    Vision vision;
    Writer *detections, *geometry, *observations;
} Process;

static Verdict take_overhead(Process *process)
{
    DetectionsFrame frame;
    const VisionResult result =
        vision_step(&process->vision, &process->feed.packet, process->service.now, &frame);
    if (result.has_geometry) {
        writer_publish(process->geometry, &process->vision.geometry);
    }
    if (result.has_detections) {
        service_publish(&process->service, process->detections, &frame);
    }
    return result.verdict;
}

static Verdict take_onboard(Process *process)
{
    Service *service = &process->service;
    ObservationFrame frame;
    const Verdict verdict = vision_onboard_step(&process->vision, &service->settings.params.onboard,
                                                &process->feed.packet, service->now, &frame);
    if (verdict == PACKET_ACCEPTED) {
        if (!process->observations) {
            process->observations = service_writer(service, RING_OBSERVATIONS, NULL);
        }
        service_publish(service, process->observations, &frame);
    }
    return verdict;
}

int main(int argc, char **argv)
{
    static Process process;
    Service *service = &process.service;
    Feed *feed = &process.feed;
    const Params *params = &service->settings.params;
    feed->type = RECORD_VISION;
    feed->address = &params->vision.address;
    feed_start(feed, service, &(ServiceSpec){"vision", PRIORITY_VISION, 1}, argc, argv);
    process.detections = service_writer(service, RING_DETECTIONS, NULL);
    process.geometry = service_writer(service, RING_GEOMETRY, NULL);
    if (service->restarted) {
        writer_recall(process.geometry, &process.vision.geometry);
    }
    for (Effort effort = {0}; feed_wait(feed); effort_rest(&effort)) {
        senders_choose(&process.vision.senders, params->vision.senders,
                       params->vision.senders_count);
        feed->is_unofficial = is_onboard(params);
        while (feed_next(feed)) {
            const Verdict verdict = (is_onboard(params) ? take_onboard : take_overhead)(&process);
            if (verdict == PACKET_EXCESS) {
                service_problem(service,
                                "dropping what one camera or robot sends past %d packets "
                                "a second: slow it down",
                                MOST_PACKET_RATE);
            }
            feed_count(feed, verdict);
        }
    }
    return service_finish(service);
}

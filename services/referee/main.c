#include "libshared/league/referee.h"
#include "libshared/net/flood.h"
#include "libshared/service/feed.h"
#include "services/referee/liaison.h"
#include "services/referee/referee.h"

int main(int argc, char **argv)
{
    static Service service;
    static Feed feed = {.type = RECORD_REFEREE,
                        .address = &service.settings.params.referee.address};
    static Referee referee;
    feed_start(&feed, &service, &(ServiceSpec){"referee", PRIORITY_REFEREE, 1}, argc, argv);
    Writer *out = service_writer(&service, RING_REFEREE, NULL);
    RefereeFrame before;
    if (writer_recall(out, &before) && service.now - before.stamp.now_ns < MATCH_MEMORY) {
        referee.frame = before;
    }
    liaison_start(service.instance);
    for (Effort effort = {0}; feed_wait(&feed); effort_rest(&effort)) {
        referee_configure(&referee, &service.settings.params);
        while (feed_next(&feed)) {
            const Verdict verdict = referee_step(&referee, &feed.packet, service.now);
            if (verdict == PACKET_ACCEPTED) {
                service_publish(&service, out, &referee.frame);
            }
            feed_count(&feed, verdict);
        }
        /* Practice needs no referee, so its silence is no problem. */
        if (service.settings.params.referee.practice) {
            feed.heard_ns = service.now;
        }
    }
    return service_finish(&service);
}

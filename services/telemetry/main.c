/* An observer: it looks at the rings on its own clock, so no stage even has to wake it. */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/net/udp.h"
#include "libshared/service/service.h"
#include "libshared/status/events.h"
#include "services/telemetry/topics.h"
#include "services/telemetry/tracked.h"

#include <systemd/sd-id128.h>

#define TRACKED_INTERVAL (10 * MILLISECOND)
#define PROCESS_INTERVAL (250 * MILLISECOND)

/* Events come from every frame of these; of the others only the newest matters. */
static const RingId EVENTFUL[] = {RING_REFEREE, RING_STOP, RING_CHOICE, RING_PARAMS};
static const RingId SAMPLED[] = {RING_WORLD, RING_INTENT, RING_PROGRESS, RING_PLAN, RING_COMMANDS};

typedef struct {
    Service service;
    Osc osc;
    Reader *readers[RING_COUNT];
    AnyFrame frames[RING_COUNT];
    Snapshot processes;
    Nanos due_ns[TOPIC_COUNT];
    char uuid[SD_ID128_UUID_STRING_MAX];
    uint64_t tracked_seq;
} Telemetry;

static void send_event(void *context, Nanos time, const char *kind, const char *text)
{
    Telemetry *telemetry = context;
    if (telemetry->osc.params->events && time > telemetry->service.health.started_ns) {
        osc_begin(&telemetry->osc, time);
        osc_add_text(&telemetry->osc, "/dugout/event", kind, text);
    }
}

static void read_ring(Telemetry *telemetry, RingId ring, bool (*read)(Reader *, void *))
{
    for (AnyFrame frame; read(telemetry->readers[ring], &frame);) {
        events_between_frames(&(Listener){send_event, telemetry}, ring, &telemetry->frames[ring],
                              &frame);
        memcpy(&telemetry->frames[ring], &frame, RINGS[ring].type()->size);
        if (ring == RING_CHOICE) {
            reader_close(telemetry->readers[RING_INTENT]);
            reader_open(
                telemetry->readers[RING_INTENT],
                (RingName){telemetry->service.instance, RING_INTENT, frame.as_ChoiceFrame.seat});
        }
    }
}

static void look_at_processes(Telemetry *telemetry)
{
    static Snapshot before;
    before = telemetry->processes;
    snapshot_processes(&telemetry->processes, telemetry->service.instance);
    events_between_processes(&(Listener){send_event, telemetry}, &before, &telemetry->processes);
}

static void send_health(Telemetry *telemetry, const Member *member)
{
    look_at_processes(telemetry);
    const Snapshot *all = &telemetry->processes;
    osc_begin(&telemetry->osc, all->now);
    for (const Process *each = all->processes; each < all->processes + all->process_count; each++) {
        Line address;
        TEXT_SET(address, "/dugout/health/%s", each->name);
        osc_add_member(&telemetry->osc, address, member, &each->health);
        text_append(address, sizeof address, "/state");
        osc_add_text(&telemetry->osc, address, process_state_name(each->state), NULL);
    }
}

static void send_topic(Telemetry *telemetry, const Topic *topic)
{
    for (const Branch *branch = topic->branches; branch->address; branch++) {
        const Member member = branch_member(branch);
        const AnyFrame *frame = &telemetry->frames[branch->ring];
        const bool setting = branch->ring == RING_STOP || branch->ring == RING_CHOICE;
        if (branch->ring == RING_HEALTH) {
            send_health(telemetry, &member);
        } else if (setting || telemetry->service.now - frame->stamp.now_ns < SECOND) {
            osc_begin(&telemetry->osc, setting ? telemetry->service.now : frame->stamp.now_ns);
            osc_add_member(&telemetry->osc, branch->address, &member, frame);
        }
    }
}

/* Returns when the next topic is due. */
static Nanos send_due_topics(Telemetry *telemetry)
{
    const Nanos now = telemetry->service.now;
    Nanos next = now + SECOND;
    for (int i = 0; i < TOPIC_COUNT; i++) {
        const float rate =
            *(const float *)((const char *)telemetry->osc.params + TOPICS[i].rate_offset);
        if (rate <= 0) {
            continue;
        }
        const Nanos interval = nanos(1 / maxf(rate, 1e-3f));
        telemetry->due_ns[i] = earlier(telemetry->due_ns[i], now + interval);
        if (now >= telemetry->due_ns[i]) {
            send_topic(telemetry, &TOPICS[i]);
            telemetry->due_ns[i] = (now / interval + 1) * interval;
        }
        next = earlier(next, telemetry->due_ns[i]);
    }
    return next;
}

/* Returns when to look again. */
static Nanos send_tracked_vision(Telemetry *telemetry)
{
    static Packet packet;
    const TelemetryParams *params = telemetry->osc.params;
    const WorldFrame *world = &telemetry->frames[RING_WORLD].as_WorldFrame;
    if (params->tracked_vision_count == 0) {
        return INT64_MAX;
    }
    if (world->stamp.seq != telemetry->tracked_seq) {
        telemetry->tracked_seq = world->stamp.seq;
        tracked_encode(world, telemetry->uuid, clock_unix() - clock_now(), &packet);
        for (uint32_t i = 0; i < params->tracked_vision_count; i++) {
            udp_send(telemetry->osc.fd, params->tracked_vision[i], packet.bytes, packet.size);
        }
    }
    return telemetry->service.now + TRACKED_INTERVAL;
}

int main(int argc, char **argv)
{
    static Telemetry telemetry;
    Service *service = &telemetry.service;
    service_start(service, &(ServiceSpec){"telemetry", PRIORITY_ORDINARY, OBSERVER_PATIENCE},
                  service_instance(argc, argv));
    Error error;
    telemetry.osc = (Osc){.fd = udp_open(&error), .params = &service->settings.params.telemetry};
    if (telemetry.osc.fd < 0) {
        service_give_up(service, &error);
    }
    for (size_t i = 0; i < COUNT_OF(EVENTFUL) + COUNT_OF(SAMPLED); i++) {
        const RingId ring = i < COUNT_OF(EVENTFUL) ? EVENTFUL[i] : SAMPLED[i - COUNT_OF(EVENTFUL)];
        telemetry.readers[ring] =
            service_reader(service, ring, ring == RING_INTENT ? "default" : NULL);
    }
    sd_id128_t id = {0};
    sd_id128_randomize(&id);
    sd_id128_to_uuid_string(id, telemetry.uuid);
    for (Nanos due = 0; service_wait(service, NULL, due);) {
        for (size_t i = 0; i < COUNT_OF(EVENTFUL); i++) {
            read_ring(&telemetry, EVENTFUL[i], reader_next);
        }
        for (size_t i = 0; i < COUNT_OF(SAMPLED); i++) {
            read_ring(&telemetry, SAMPLED[i], reader_newest);
        }
        if (service->now - telemetry.processes.now > PROCESS_INTERVAL) {
            look_at_processes(&telemetry);
        }
        due = telemetry.osc.params->destinations_count ? send_due_topics(&telemetry)
                                                       : service->now + SECOND;
        due = earlier(due, send_tracked_vision(&telemetry));
        osc_flush(&telemetry.osc);
        service->published++;
    }
    return service_finish(service);
}

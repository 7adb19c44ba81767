#include "libshared/base/clock.h"
#include "libshared/league/referee.h"
#include "libshared/net/udp.h"
#include "libshared/service/service.h"
#include "services/radio/backends/backend.h"
#include "services/radio/radio.h"

#include <errno.h>
#include <string.h>

/* Radio links lose packets, so a farewell is said several times. */
enum {
    FAREWELLS = 5,
    MOST_REPLIES = 16
};

/* Allowed for the timer to wake us, so that a tick is never late. */
#define WAKING_TIME (MILLISECOND / 2)
/* The share of the loss figure that each command makes up. */
#define LOSS_WEIGHT 0.01f

typedef struct {
    Service service;
    int fd;
    Endpoint address;
    Writer *out;
    Radio radio;
    Packet packet;
    Arena arena;
} Link;

static const Backend *backend_of(const Link *link)
{
    return BACKENDS[link->service.settings.params.radio.backend];
}

static void transmit(Link *link)
{
    backend_of(link)->encode(&link->radio.commands, &link->service.settings.params.radio,
                             &link->packet);
    if (link->packet.size > 0 &&
        !udp_send(link->fd, link->address, link->packet.bytes, link->packet.size)) {
        service_problem(&link->service, "cannot send to %s: %s", endpoint_text(link->address).text,
                        strerror(errno));
    }
    service_publish(&link->service, link->out, &link->radio.commands);
}

static void say_farewell(Link *link)
{
    for (int i = 0; i < FAREWELLS; i++) {
        radio_stop_all(&link->radio.commands, GATE_SHUTDOWN, clock_now());
        transmit(link);
    }
}

static void collect_replies(Link *link)
{
    for (int i = 0; i < MOST_REPLIES && udp_receive(link->fd, &link->packet); i++) {
        packet_count(&link->service.health.packets,
                     backend_of(link)->decode(&link->arena, &link->packet, &link->radio.commands));
    }
    for (int id = 0; id < MAX_ROBOTS; id++) {
        Feedback *feedback = &link->radio.commands.feedback[id];
        if (feedback->present) {
            const bool lost = feedback->heard_ns < link->radio.commands.stamp.now_ns;
            feedback->loss += LOSS_WEIGHT * ((float)lost - feedback->loss);
        }
    }
}

/* Robots that are about to stop hearing from us are told to stop first. */
static void follow_address(Link *link, const RefereeFrame *referee)
{
    const Params *params = &link->service.settings.params;
    const Team team = referee_view(referee, &params->team, link->service.now).team;
    const Endpoint address = wire_control_address(params->radio.address, team);
    if (link->address.port != 0 &&
        (!endpoint_equal(address, link->address) || link->radio.commands.team != team)) {
        say_farewell(link);
    }
    link->address = address;
}

int main(int argc, char **argv)
{
    static Link link;
    static PlanFrame plan;
    static WorldFrame world;
    static RefereeFrame referee;
    static StopFrame stop;
    Service *service = &link.service;
    service_start(service, &(ServiceSpec){"radio", PRIORITY_RADIO, 0.6f},
                  service_instance(argc, argv));
    Reader *plan_ring = service_reader(service, RING_PLAN, NULL);
    Reader *world_ring = service_reader(service, RING_WORLD, NULL);
    Reader *referee_ring = service_reader(service, RING_REFEREE, NULL);
    Reader *stop_ring = service_reader(service, RING_STOP, NULL);
    link.out = service_writer(service, RING_COMMANDS, NULL);
    Error error;
    link.fd = udp_open(&error);
    if (link.fd < 0) {
        service_give_up(service, &error);
    }
    if (service->restarted) {
        writer_recall(link.out, &link.radio.commands);
    }

    const RadioInput in = {&plan, &world, &referee, &stop, &service->settings};
    /* A new plan is sent at once; without one, a command still goes out every tick. */
    for (Nanos due = 0; service_wait(service, plan_ring, due);) {
        if (!reader_newest(plan_ring, &plan) && service->now < due) {
            continue;
        }
        reader_newest(world_ring, &world);
        reader_newest(referee_ring, &referee);
        service_read_setting(service, stop_ring, RING_STOP, &stop);
        follow_address(&link, &referee);
        collect_replies(&link);
        radio_step(&link.radio, &in, service->now);
        transmit(&link);
        due = service->now + RADIO_TICK - WAKING_TIME;
    }
    follow_address(&link, &referee);
    say_farewell(&link);
    return service_finish(service);
}

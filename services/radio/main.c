#include <string.h>

#include "libshared/base/clock.h"
#include "libshared/league/referee.h"
#include "libshared/service/service.h"
#include "services/radio/link.h"
#include "services/radio/radio.h"

#define RETRY_INTERVAL (200 * MILLISECOND)
/* A USB serial port can take this long to open, and there is nothing to send to meanwhile. */
#define OPENING_TAKES SECOND

/* Radio links lose packets, so a farewell is said several times. */
constexpr int FAREWELLS = 5;

typedef struct {
    Service service;
    Writer *out;
    Radio radio;
    Link link;
    /* Why the link is down, and when to try it again. */
    Error trouble;
    Nanos retry_ns;
} Sender;

static void transmit(Sender *sender)
{
    Service *service = &sender->service;
    if (!link_transmit(&sender->link, &service->settings.params, &sender->radio.commands,
                       &sender->trouble) ||
        sender->link.fd < 0) {
        service_problem(service, "%s", sender->trouble.text);
    }
    service_publish(service, sender->out, &sender->radio.commands);
}

static void allow_time(const Sender *sender, Nanos span)
{
    process_die_unless_back_in(sender->service.settings.params.service.hang_limit_s > 0 ? span : 0);
}

static void say_farewell(Sender *sender)
{
    const Backend *backend = BACKENDS[sender->link.destination.protocol];
    allow_time(sender, SECOND);
    for (uint32_t i = 0; i < FAREWELLS * backend->rounds && sender->link.fd >= 0; i++) {
        clock_sleep_until(sender->link.free_ns);
        radio_stop_all(&sender->radio.commands, GATE_SHUTDOWN, clock_now());
        transmit(sender);
    }
    clock_sleep_until(sender->link.free_ns);
    link_close(&sender->link);
    sender->service.now = clock_now();
}

static Destination destination_now(const Service *service, const RefereeFrame *referee)
{
    const Params *params = &service->settings.params;
    return destination_of(&params->radio, referee_view(referee, &params->team, service->now).team);
}

/* Robots that are about to stop hearing from us are told to stop first. */
static void tend_link(Sender *sender, Destination destination)
{
    Link *link = &sender->link;
    if (memcmp(&destination, &link->destination, sizeof destination) != 0) {
        say_farewell(sender);
        link_begin(link, destination);
        memset(sender->radio.commands.feedback, 0, sizeof sender->radio.commands.feedback);
        sender->retry_ns = 0;
    }
    if (link->fd < 0 && sender->service.now >= sender->retry_ns) {
        allow_time(sender, OPENING_TAKES);
        link_open(link, &sender->trouble);
        sender->service.now = clock_now();
        sender->retry_ns = sender->service.now + RETRY_INTERVAL;
    }
}

/* After a crash the robots are still moving, and a transmitter needs no second greeting. */
static void begin(Sender *sender, const RefereeFrame *referee)
{
    if (sender->service.restarted) {
        writer_recall(sender->out, &sender->radio.commands);
    }
    link_begin(&sender->link, destination_now(&sender->service, referee));
    tend_link(sender, sender->link.destination);
    sender->link.dialogue.ready = sender->radio.commands.linked;
}

int main(int argc, char **argv)
{
    static Sender sender;
    static PlanFrame plan;
    static WorldFrame world;
    static RefereeFrame referee;
    static StopFrame stop;
    Service *service = &sender.service;
    Link *link = &sender.link;
    service_start(service, &(ServiceSpec){"radio", PRIORITY_RADIO, 0.6f},
                  service_instance(argc, argv));
    Reader *plan_ring = service_reader(service, RING_PLAN, NULL);
    Reader *world_ring = service_reader(service, RING_WORLD, NULL);
    Reader *referee_ring = service_reader(service, RING_REFEREE, NULL);
    Reader *stop_ring = service_reader(service, RING_STOP, NULL);
    sender.out = service_writer(service, RING_COMMANDS, NULL);
    reader_newest(referee_ring, &referee);
    begin(&sender, &referee);

    const RadioInput in = {&plan, &world, &referee, &stop, &service->settings};
    /* A new plan is sent as soon as the link allows; without one, commands still go out. */
    while (service_wait(service, plan_ring, link->due_ns)) {
        if (reader_newest(plan_ring, &plan)) {
            link->due_ns = link->free_ns;
        }
        if (service->now < link->due_ns) {
            continue;
        }
        reader_newest(world_ring, &world);
        reader_newest(referee_ring, &referee);
        service_read_setting(service, stop_ring, RING_STOP, &stop);
        tend_link(&sender, destination_now(service, &referee));
        link_collect(link, &service->settings.params, &sender.radio.commands,
                     &service->health.packets);
        radio_step(&sender.radio, &in, service->now);
        transmit(&sender);
    }
    say_farewell(&sender);
    return service_finish(service);
}

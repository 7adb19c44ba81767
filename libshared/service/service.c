#include "libshared/service/service.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/net/udp.h"
#include "libshared/service/notify.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No wait is longer, so that a stop, a new parameter or a silent writer is soon noticed. */
#define LONGEST_WAIT (20 * MILLISECOND)
#define SHORTEST_HANG_LIMIT_S 0.06f
#define DEBUG_INTERVAL (40 * MILLISECOND)
#define PROBLEM_LINGERS SECOND
#define NOTIFY_INTERVAL (500 * MILLISECOND)
/* A predecessor that has been killed may need a moment to let go of its rings. */
#define LOCK_PATIENCE (100 * MILLISECOND)
#define RESTART_WINDOW (2 * SECOND)

constexpr int HEALTH_WRITER = 0;
constexpr int PARAMS_READER = 0;
constexpr int FREE_EARLY_DEATHS = 5;

static void publish_health(Service *service)
{
    HealthFrame *health = &service->health;
    const float span_s = seconds(service->now - health->stamp.now_ns);
    if (span_s > 0) {
        /* Averaged over about a second, or over the process's life if that is shorter. */
        const float memory_s = clampf(seconds(service->now - health->started_ns), span_s, 1);
        health->rate +=
            ((float)service->published - health->rate * span_s) / maxf(memory_s, span_s);
    }
    service->published = 0;
    health->stamp.now_ns = service->now;
    health->latency = latency_read(&service->latency, service->now);
    health->lost_logs = log_dropped();
    health->lost_frames = service->lost_elsewhere;
    health->bad_frames = 0;
    for (size_t i = 0; i < service->reader_count; i++) {
        health->lost_frames += (uint32_t)service->readers[i].ring.lost;
        health->bad_frames += service->readers[i].bad_frames;
    }
    if (service->now - service->problem_ns > PROBLEM_LINGERS) {
        memset(health->problem, 0, sizeof health->problem);
    }
    writer_publish(&service->writers[HEALTH_WRITER], health);
}

static void look_after_rings(Service *service)
{
    Error error;
    for (size_t i = 0; i < service->writer_count; i++) {
        if (!writer_mend(&service->writers[i], &error)) {
            service_give_up(service, &error);
        }
    }
    for (size_t i = 0; i < service->reader_count; i++) {
        reader_mend(&service->readers[i]);
        if (!reader_check(&service->readers[i], &error)) {
            service_problem(service, "%s", error.text);
        }
    }
}

/* A restart takes a millisecond or two, so a process that keeps dying at once must slow itself. */
static void take_over_from_predecessor(Service *service)
{
    HealthFrame *health = &service->health;
    HealthFrame before;
    if (writer_recall(&service->writers[HEALTH_WRITER], &before) && !before.stopped) {
        service->restarted = service->now - before.stamp.now_ns < RESTART_WINDOW;
        health->restarts = before.restarts + 1;
        const bool early = service->restarted && before.stamp.now_ns == before.started_ns;
        health->early_deaths = early ? before.early_deaths + 1 : 0;
    }
    publish_health(service);
    if (health->early_deaths > FREE_EARLY_DEATHS) {
        log_say(LOG_ERR, "has died %u times in a row just after starting", health->early_deaths);
        clock_sleep(earlier(SECOND, 50 * MILLISECOND * (health->early_deaths - FREE_EARLY_DEATHS)));
        service->now = health->started_ns = clock_now();
        publish_health(service);
    }
}

static void wait_for_params(Service *service)
{
    Reader *reader = service_reader(service, RING_PARAMS, NULL);
    while (!reader_newest(reader, &service->settings)) {
        Error error;
        if (!reader_check(reader, &error)) {
            service_give_up(service, &error);
        }
        if (process_should_stop()) {
            exit(service_finish(service));
        }
        service->now = clock_now();
        if (service->now - service->health.stamp.now_ns >= HEALTH_INTERVAL) {
            service_problem(service, "waiting for parameters: run `dugout config load`");
            publish_health(service);
        }
        reader_wait(reader, service->now + LONGEST_WAIT);
    }
}

void service_start(Service *service, const ServiceSpec *spec, const char *instance)
{
    const Nanos now = clock_now();
    *service =
        (Service){.spec = *spec,
                  .instance = instance,
                  .now = now,
                  .health = {.stamp.now_ns = now, .started_ns = now, .pid = (uint32_t)getpid()}};
    process_catch_signals();
    log_start(instance, spec->name);
    notify_start();
    service->health.manager = service_manager();
    service_writer(service, RING_HEALTH, spec->name);
    take_over_from_predecessor(service);
    service->debug_ring = spec->draws ? service_writer(service, RING_DEBUG, spec->name) : NULL;
    wait_for_params(service);
}

const char *service_instance(int argc, char **argv)
{
    return options_parse(&(Usage){.synopsis = argv[0], .about = SERVICE_ABOUT}, argc, argv)
        .instance;
}

Reader *service_reader(Service *service, RingId id, const char *who)
{
    assert(service->reader_count < MAX_SERVICE_READERS);
    Reader *reader = &service->readers[service->reader_count++];
    reader_open(reader, (RingName){service->instance, id, who});
    return reader;
}

Writer *service_writer(Service *service, RingId id, const char *who)
{
    assert(service->writer_count < MAX_SERVICE_WRITERS);
    Writer *writer = &service->writers[service->writer_count];
    Error error;
    if (!writer_open(writer, (RingName){service->instance, id, who}, LOCK_PATIENCE, &error)) {
        service_give_up(service, &error);
    }
    service->writer_count++;
    return writer;
}

void service_ready(Service *service)
{
    service->ready = true;
    notify_ready();
}

Manager service_manager(void)
{
    const char *name = getenv("DUGOUT_MANAGER");
    Manager manager = MANAGER_USER;
    while (manager != MANAGER_NONE &&
           !(name && text_equal(name, type_label(TYPE_OF(Manager), manager)))) {
        manager--;
    }
    return manager;
}

static void enter_loop(Service *service)
{
    const ServiceParams *params = &service->settings.params.service;
    service->looping = true;
    if (service->spec.priority != PRIORITY_ORDINARY && params->realtime) {
        service->health.realtime = process_go_realtime(service->spec.priority);
        process_keep_to_core(service->health.realtime ? params->core : 0);
        /* Radio speaks for all the stages. */
        if (!service->health.realtime && service->spec.priority == PRIORITY_RADIO &&
            !service->restarted) {
            log_say(LOG_WARNING, "no real-time rights, so a busy PC can delay commands; "
                                 "`dugout doctor` says how to get them");
        }
    }
    if (!service->spec.says_when_ready) {
        service_ready(service);
    }
}

/* Chores are done here, after the output has gone, and so cost it no latency. */
static Nanos before_wait(Service *service, Nanos deadline)
{
    const ServiceParams *params = &service->settings.params.service;
    if (!service->looping) {
        enter_loop(service);
    }
    if (service->drawing) {
        service->drawing = false;
        writer_publish_quietly(service->debug_ring, &service->debug);
    }
    const float limit_s =
        maxf(params->hang_limit_s, SHORTEST_HANG_LIMIT_S) * service->spec.patience;
    const Nanos hang_limit = params->hang_limit_s > 0 ? nanos(limit_s) : 0;
    process_die_unless_back_in(hang_limit);
    if (service->now - service->health.stamp.now_ns >= HEALTH_INTERVAL) {
        look_after_rings(service);
        publish_health(service);
        if (service->now - service->notified_ns >= NOTIFY_INTERVAL) {
            service->notified_ns = service->now;
            notify_alive(&service->health, hang_limit);
        }
    }
    return earlier(deadline, clock_now() + LONGEST_WAIT);
}

static bool after_wait(Service *service)
{
    service_read_setting(service, &service->readers[PARAMS_READER], RING_PARAMS,
                         &service->settings);
    service->now = clock_now();
    return !process_should_stop();
}

bool service_wait(Service *service, Reader *source, Nanos deadline)
{
    deadline = before_wait(service, deadline);
    if (source) {
        reader_wait(source, deadline);
    } else {
        clock_sleep_until(deadline);
    }
    return after_wait(service);
}

bool service_wait_socket(Service *service, int fd, Nanos deadline)
{
    udp_wait(fd, before_wait(service, deadline));
    return after_wait(service);
}

void service_publish(Service *service, Writer *writer, void *frame)
{
    const Nanos arrival = ((const Stamp *)frame)->arrival_ns;
    /* Only the first output that reflects a packet counts, and only for packets of this life. */
    if (arrival > later(service->last_arrival_ns, service->health.started_ns)) {
        service->last_arrival_ns = arrival;
        latency_add(&service->latency, clock_now() - arrival);
    }
    service->published++;
    ((Stamp *)frame)->step = ++service->steps;
    writer_publish(writer, frame);
}

DebugFrame *service_debug(Service *service)
{
    /* Every stage draws in the same frames, so that their pictures agree. */
    if (service->now / DEBUG_INTERVAL == service->debug.stamp.now_ns / DEBUG_INTERVAL) {
        return NULL;
    }
    memset(&service->debug, 0, sizeof service->debug);
    service->debug.stamp.now_ns = service->now;
    service->drawing = true;
    return &service->debug;
}

bool service_read_setting(Service *service, Reader *reader, RingId id, void *frame)
{
    if (reader_newest(reader, frame)) {
        return true;
    }
    if (reader->status == RING_ABSENT) {
        Writer writer;
        Error error;
        if (writer_open(&writer, (RingName){service->instance, id, NULL}, 0, &error)) {
            if (ring_head(&writer.ring) == 0 && ((const Stamp *)frame)->seq != 0) {
                writer_publish(&writer, frame);
            }
            writer_close(&writer);
        }
    }
    return false;
}

void service_problem(Service *service, const char *format, ...)
{
    Error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    /* While one problem is showing, another waits its turn, so that two cannot flood the log. */
    Line *shown = &service->health.problem;
    if (!**shown) {
        log_say(LOG_WARNING, "%s", problem.text);
        TEXT_SET(*shown, "%s", problem.text);
    }
    if (strncmp(*shown, problem.text, sizeof *shown - 1) == 0) {
        service->problem_ns = service->now;
    }
}

void service_give_up(Service *service, const Error *error)
{
    log_say(LOG_ERR, "%s", error->text);
    TEXT_SET(service->health.problem, "%s", error->text);
    service->problem_ns = service->now;
    service_finish(service);
    exit(EXIT_FOR_GOOD);
}

int service_finish(Service *service)
{
    process_die_unless_back_in(0);
    process_go_ordinary();
    if (service->writer_count > 0) {
        service->health.stopped = true;
        publish_health(service);
    }
    log_finish();
    return EXIT_SUCCESS;
}

/* The skeleton of every process:
 *
 *     service_start(&service, &spec, service_instance(argc, argv));
 *     Reader *input = service_reader(&service, RING_..., NULL);
 *     Writer *output = service_writer(&service, RING_..., NULL);
 *     while (service_wait(&service, input, deadline)) {
 *         ... read, step ...
 *         service_publish(&service, output, &frame);
 *     }
 *     return service_finish(&service);
 *
 * Around that loop it keeps the parameters current, reports health, mends removed rings, and has
 * the process killed if the loop stalls. */
#pragma once

#include "libshared/ipc/channel.h"
#include "libshared/service/latency.h"
#include "libshared/service/log.h"
#include "libshared/service/options.h"
#include "libshared/service/process.h"

/* The exit status for a fault that a restart cannot mend (EX_CONFIG). */
constexpr int EXIT_FOR_GOOD = 78;
constexpr int MAX_SERVICE_READERS = 16;
constexpr int MAX_SERVICE_WRITERS = 6;

#define HEALTH_INTERVAL (100 * MILLISECOND)
/* A world frame that has waited this long was left by a writer that has since died. */
#define STALE_WORLD (100 * MILLISECOND)
/* The patience of a service that play does not depend on. */
#define OBSERVER_PATIENCE 20
#define SERVICE_ABOUT "One of Dugout's processes. `dugout run` or systemd starts it."

typedef struct {
    const char *name;
    Priority priority;
    /* The loop may stall for this many times service.hang_limit_s. */
    float patience;
    /* It calls service_ready itself. Otherwise it is ready at its first wait. */
    bool says_when_ready;
    /* It calls service_debug. */
    bool draws;
} ServiceSpec;

typedef struct {
    ServiceSpec spec;
    const char *instance;
    /* Both are refreshed by each wait. */
    Nanos now;
    ParamsFrame settings;
    /* This process replaces one that has just died. */
    bool restarted;
    HealthFrame health;
    /* Frames lost by readers that are not the service's own. */
    uint32_t lost_elsewhere;

    Reader readers[MAX_SERVICE_READERS];
    Writer writers[MAX_SERVICE_WRITERS];
    size_t reader_count, writer_count;
    LatencyMeter latency;
    Nanos last_arrival_ns;
    Nanos problem_ns, notified_ns;
    uint32_t published;
    uint64_t steps;
    Writer *debug_ring;
    DebugFrame debug;
    bool drawing;
    bool looping, ready;
} Service;

/* Returns once the parameters are known. Exits if the service is already running. */
void service_start(Service *service, const ServiceSpec *spec, const char *instance);

/* The instance named on the command line of a service that has no options of its own. */
const char *service_instance(int argc, char **argv);

Reader *service_reader(Service *service, RingId id, const char *who);
Writer *service_writer(Service *service, RingId id, const char *who);

/* Each sleeps until its source has something or the deadline, and returns false when it is time
 * to stop. It may return early. With a NULL reader, only the deadline counts. */
bool service_wait(Service *service, Reader *source, Nanos deadline);
bool service_wait_socket(Service *service, int fd, Nanos deadline);

/* Tells systemd that the service has started. */
void service_ready(Service *service);

/* What started this process, as its environment says. */
Manager service_manager(void);

/* Publishes the service's main output, which its rate and latency are measured on. */
void service_publish(Service *service, Writer *writer, void *frame);

/* A frame for this step to draw in, or mostly NULL. It is published before the next wait. */
DebugFrame *service_debug(Service *service);

/* reader_newest for a ring with no standing writer: it makes the ring if need be, and
 * puts the frame back if the ring was removed. */
bool service_read_setting(Service *service, Reader *reader, RingId id, void *frame);

/* Shows a problem in the log, once, and in `dugout status` until a second after the last call. */
[[gnu::format(printf, 2, 3)]] void service_problem(Service *service, const char *format, ...);

/* Logs the error and exits with EXIT_FOR_GOOD. */
[[noreturn]] void service_give_up(Service *service, const Error *error);

/* Records a clean end, and returns the exit status. */
int service_finish(Service *service);

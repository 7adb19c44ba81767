/* Asks whatever runs the stack, systemd or `dugout run`, to start or stop a strategy. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

#include <sys/types.h>
#include <sys/un.h>

/* The datagram that `dugout run` takes. If the strategy then ends, it answers with a Line. */
typedef struct {
    bool start;
    Name seat;
} SeatRequest;

/* Where `dugout run` listens. */
struct sockaddr_un manager_socket(const char *instance);

/* A request under way. */
typedef struct {
    int fd;
    pid_t systemctl;
    Line unit;
} Errand;

typedef enum {
    /* Start afresh, even if it is running. */
    ERRAND_START,
    ERRAND_STOP,
    /* For systemd only, from inside one of its own jobs, where waiting would deadlock. */
    ERRAND_QUEUE_START,
    ERRAND_QUEUE_STOP,
} ErrandKind;

bool errand_begin(Errand *errand, Manager manager, const char *instance, ErrandKind kind,
                  const char *seat, Error *error);

/* False once the manager has said that the strategy failed. Never waits. */
bool errand_is_hopeful(Errand *errand, Error *error);

/* Waits for systemctl, if that is the errand, and returns whether all went well. */
bool errand_finish(Errand *errand, Error *error);

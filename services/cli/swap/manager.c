#include "services/cli/swap/manager.h"

#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct sockaddr_un manager_socket(const char *instance)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    TEXT_SET(address.sun_path, "%s", instance_path(instance, "run.socket").text);
    return address;
}

static bool ask_run(Errand *errand, const char *instance, SeatRequest request, Error *error)
{
    const struct sockaddr_un address = manager_socket(instance);
    /* Binding to a bare family gets an automatic name, for the answer. */
    const sa_family_t family = AF_UNIX;
    errand->fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return (errand->fd >= 0 &&
            bind(errand->fd, (const struct sockaddr *)&family, sizeof family) == 0 &&
            sendto(errand->fd, &request, sizeof request, 0, (const struct sockaddr *)&address,
                   sizeof address) >= 0) ||
           FAIL(error, "cannot reach `dugout run` at %s: %s", address.sun_path, strerror(errno));
}

static bool ask_systemd(Errand *errand, Manager manager, ErrandKind kind, Error *error)
{
    const char *const verbs[] = {"restart", "stop", "restart", "stop"};
    const char *const argv[] = {
        "systemctl",  manager == MANAGER_USER ? "--user" : "--system",  verbs[kind],
        errand->unit, kind >= ERRAND_QUEUE_START ? "--no-block" : NULL, NULL};
    const int cause =
        posix_spawnp(&errand->systemctl, argv[0], NULL, NULL, (char *const *)argv, environ);
    return cause == 0 || FAIL(error, "cannot run systemctl: %s", strerror(cause));
}

bool errand_begin(Errand *errand, Manager manager, const char *instance, ErrandKind kind,
                  const char *seat, Error *error)
{
    *errand = (Errand){.fd = -1};
    TEXT_SET(errand->unit, "dugout-strategy@%s.service", seat);
    if (manager == MANAGER_NONE) {
        return FAIL(error, "neither systemd nor `dugout run` started this stack, so start the "
                           "strategy as you did the rest");
    }
    if (manager != MANAGER_RUN) {
        return ask_systemd(errand, manager, kind, error);
    }
    SeatRequest request = {.start = kind == ERRAND_START};
    TEXT_SET(request.seat, "%s", seat);
    return ask_run(errand, instance, request, error);
}

static bool collect_systemctl(Errand *errand, int options, Error *error)
{
    int status = 0;
    if (errand->systemctl > 0 && waitpid(errand->systemctl, &status, options) > 0) {
        errand->systemctl = 0;
    }
    return status == 0 || FAIL(error, "systemctl failed: the journal of %s says why", errand->unit);
}

bool errand_is_hopeful(Errand *errand, Error *error)
{
    Line answer = "";
    if (errand->fd >= 0 && recv(errand->fd, answer, sizeof answer - 1, 0) > 0) {
        return FAIL(error, "%s", answer);
    }
    return collect_systemctl(errand, WNOHANG, error);
}

bool errand_finish(Errand *errand, Error *error)
{
    if (errand->fd >= 0) {
        close(errand->fd);
    }
    return collect_systemctl(errand, 0, error);
}

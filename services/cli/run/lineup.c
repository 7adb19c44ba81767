#include "services/cli/run/lineup.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/ipc/channel.h"
#include "libshared/service/log.h"
#include "libshared/strategy/seat.h"
#include "services/cli/swap/succession.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool lineup_open(Lineup *lineup, Error *error)
{
    const struct sockaddr_un address = manager_socket(lineup->instance);
    unlink(address.sun_path);
    lineup->fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return (lineup->fd >= 0 &&
            bind(lineup->fd, (const struct sockaddr *)&address, sizeof address) == 0) ||
           FAIL(error, "cannot listen on %s: %s", address.sun_path, strerror(errno));
}

static void answer(const Lineup *lineup, const char *seat, const char *text)
{
    if (text_equal(seat, lineup->asked_seat)) {
        sendto(lineup->fd, text, strlen(text), 0, (const struct sockaddr *)&lineup->asker,
               lineup->asker_size);
    }
}

static void start_afresh(Lineup *lineup, const char *instance, const char *seat)
{
    Child *running = supervisor_find(lineup->supervisor, instance, seat);
    Child child = {.service = "strategy"};
    TEXT_SET(child.instance, "%s", instance);
    TEXT_SET(child.seat, "%s", seat);
    Error error;
    if (running) {
        supervisor_dismiss(running, true);
    } else if (!supervisor_add(lineup->supervisor, child, &error)) {
        answer(lineup, seat, error.text);
    }
}

void lineup_serve(Lineup *lineup)
{
    Error error;
    if (lineup->fd >= 0 && access(manager_socket(lineup->instance).sun_path, F_OK) != 0) {
        close(lineup->fd);
        lineup_open(lineup, &error);
    }
    SeatRequest request = {0};
    struct sockaddr_un asker;
    socklen_t size = sizeof asker;
    if (lineup->fd < 0 ||
        recvfrom(lineup->fd, &request, sizeof request - 1, 0, (struct sockaddr *)&asker, &size) <=
            0 ||
        !seat_check(request.seat, &error)) {
        return;
    }
    lineup->asker = asker;
    lineup->asker_size = size;
    TEXT_SET(lineup->asked_seat, "%s", request.seat);
    Child *running = supervisor_find(lineup->supervisor, lineup->instance, request.seat);
    if (request.start) {
        start_afresh(lineup, lineup->instance, request.seat);
    } else if (running) {
        supervisor_dismiss(running, false);
    }
}

bool lineup_strategy_ended(Lineup *lineup, Child *child, int status)
{
    if (child->dismissed) {
        return false;
    }
    const Child ended = *child;
    const Succession next = succession_after_death(ended.instance, ended.seat);
    if (next.restart) {
        child->restart_ns =
            later(child->restart_ns, clock_now() + (child->restart_ns ? next.pause : SECOND));
        return true;
    }
    child->restart_ns = 0;
    if (next.heir[0]) {
        log_say(LOG_WARNING, "%s died in its first seconds, so %s is back in charge", ended.seat,
                next.heir);
    } else if (status != 0) {
        log_say(LOG_WARNING, "%s failed with status %d, and was not in charge", ended.seat, status);
    }
    answer(lineup, ended.seat, "it ended at once: the output of `dugout run` says why");
    if (next.start_heir) {
        start_afresh(lineup, ended.instance, next.heir);
    }
    return false;
}

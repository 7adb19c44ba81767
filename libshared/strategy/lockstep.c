#include "libshared/strategy/lockstep.h"

#include "libshared/base/text.h"
#include "libshared/schema/schema.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int PATIENCE_S = 10;

uint64_t lockstep_layout(void)
{
    static uint64_t layout;
    if (!layout) {
        layout = type_layout(TYPE_OF(WorldFrame)) ^ type_layout(TYPE_OF(ProgressFrame)) ^
                 type_layout(TYPE_OF(ParamsFrame)) ^ type_layout(TYPE_OF(IntentFrame));
    }
    return layout;
}

bool guest_start(Guest *guest, const char *program, const char *seat, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return FAIL(error, "cannot make a socket: %s", strerror(errno));
    }
    *guest = (Guest){fork(), ends[0]};
    if (guest->pid == 0) {
        Name number;
        TEXT_SET(number, "%d", dup(ends[1]));
        setenv(LOCKSTEP_VARIABLE, number, true);
        /* What it prints must not get into the tool's own output. */
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execl(program, program, seat, NULL);
        _exit(127);
    }
    close(ends[1]);
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){PATIENCE_S, 0},
               sizeof(struct timeval));
    return guest->pid > 0 || FAIL(error, "cannot start %s: %s", program, strerror(errno));
}

bool guest_step(const Guest *guest, const StrategyInput *in, Nanos now, IntentFrame *out,
                Error *error)
{
    const Question question = {lockstep_layout(), now, *in->world, *in->progress, *in->settings};
    if (send(guest->fd, &question, sizeof question, MSG_NOSIGNAL) < 0 ||
        recv(guest->fd, out, sizeof *out, 0) != sizeof *out) {
        return FAIL(error, "the strategy died, or did not answer");
    }
    const char *flaw = record_flaw(TYPE_OF(IntentFrame), out);
    return !flaw || FAIL(error, "the strategy gave an intent whose \"%s\" is nonsense", flaw);
}

void guest_end(Guest *guest)
{
    if (guest->pid > 0) {
        kill(guest->pid, SIGKILL);
        waitpid(guest->pid, NULL, 0);
        close(guest->fd);
    }
    *guest = (Guest){0};
}

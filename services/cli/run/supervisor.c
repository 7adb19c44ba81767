#include "services/cli/run/supervisor.h"

#include "libshared/base/clock.h"
#include "libshared/base/install.h"
#include "libshared/base/text.h"
#include "libshared/service/service.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define STOP_PATIENCE SECOND
/* A program that dies this soon, again and again, has not got far enough to slow itself down. */
#define EARLY_DEATH (20 * MILLISECOND)

constexpr int FREE_EARLY_DEATHS = 10;

void supervisor_begin(Supervisor *supervisor)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGQUIT);
    sigaddset(&signals, SIGTSTP);
    /* A blocked signal arrives even if it is ignored, which would undo nohup. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &signals, NULL);
    setenv("DUGOUT_MANAGER", type_label(TYPE_OF(Manager), MANAGER_RUN), true);
    unsetenv("NOTIFY_SOCKET");
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    *supervisor = (Supervisor){.signal_fd = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC)};
}

static InstallPath program_of(const Child *child)
{
    Name program;
    TEXT_SET(program, "dugout-%s", child->service);
    return install_path(INSTALL_SERVICES, program);
}

[[noreturn]] static void become(const char *const *argv, pid_t parent)
{
    /* A group of its own keeps Ctrl-C for us, and our death must not leave it driving robots. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGTTOU, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (getppid() == parent) {
        execv(argv[0], (char *const *)argv);
    }
    _exit(127);
}

static void launch(Child *child)
{
    const InstallPath program = program_of(child);
    const char *argv[MAX_CHILD_ARGUMENTS + 5] = {program.text, "--instance", child->instance};
    size_t count = 3;
    for (const char *const *argument = child->arguments; *argument; argument++) {
        argv[count++] = *argument;
    }
    argv[count] = child->seat[0] ? child->seat : NULL;
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        become(argv, parent);
    }
    child->dismissed = false;
    child->started_ns = clock_now();
    child->pid = pid > 0 ? pid : 0;
    child->restart_ns = pid > 0 ? 0 : child->started_ns + 100 * MILLISECOND;
}

bool supervisor_add(Supervisor *supervisor, Child child, Error *error)
{
    if (access(program_of(&child).text, X_OK) != 0) {
        return FAIL(error, "cannot run %s: %s. Build or install Dugout again",
                    program_of(&child).text, strerror(errno));
    }
    Child *place = supervisor->children;
    while (place < supervisor->children + supervisor->count && (place->pid || place->restart_ns)) {
        place++;
    }
    if (place == supervisor->children + MAX_CHILDREN) {
        return FAIL(error, "already running the limit of %d processes", MAX_CHILDREN);
    }
    supervisor->count += place == supervisor->children + supervisor->count;
    *place = child;
    launch(place);
    return true;
}

Child *supervisor_find(Supervisor *supervisor, const char *instance, const char *seat)
{
    for (Child *child = supervisor->children; child < supervisor->children + supervisor->count;
         child++) {
        if ((child->pid || child->restart_ns) && text_equal(child->instance, instance) &&
            text_equal(child->seat, seat)) {
            return child;
        }
    }
    return NULL;
}

void supervisor_dismiss(Child *child, bool recall)
{
    child->dismissed = true;
    child->recalled = recall;
    if (child->pid) {
        kill(child->pid, SIGTERM);
    } else {
        child->restart_ns = recall ? clock_now() : 0;
    }
}

void supervisor_wait(Supervisor *supervisor, int fd, Nanos deadline)
{
    for (Child *child = supervisor->children; child < supervisor->children + supervisor->count;
         child++) {
        if (child->restart_ns && child->restart_ns <= clock_now()) {
            launch(child);
        }
        deadline = child->restart_ns ? earlier(deadline, child->restart_ns) : deadline;
    }
    struct pollfd sources[] = {{supervisor->signal_fd, POLLIN, 0}, {fd, POLLIN, 0}};
    const struct timespec span = timespec_from(later(deadline - clock_now(), 0));
    ppoll(sources, 2, &span, NULL);
    struct signalfd_siginfo info;
    while (read(supervisor->signal_fd, &info, sizeof info) == sizeof info) {
        if (info.ssi_signo == SIGTSTP) {
            log_say(LOG_WARNING,
                    "not suspended, since the robots would play on unwatched: Ctrl-C stops them");
        } else if (info.ssi_signo != SIGCHLD) {
            supervisor->interrupted = true;
        }
    }
}

Child *supervisor_reap(Supervisor *supervisor, int *status)
{
    for (Child *child = supervisor->children; child < supervisor->children + supervisor->count;
         child++) {
        int how = 0;
        if (!child->pid || waitpid(child->pid, &how, WNOHANG) <= 0) {
            continue;
        }
        const Nanos now = clock_now();
        *status = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
        /* A strategy may be a script that started the real program, which is in its group. */
        kill(-child->pid, SIGTERM);
        child->pid = 0;
        child->early_deaths = now - child->started_ns < EARLY_DEATH ? child->early_deaths + 1 : 0;
        if (child->dismissed) {
            child->restart_ns = child->recalled ? now : 0;
        } else if (*status != EXIT_SUCCESS && *status != EXIT_FOR_GOOD) {
            child->restart_ns = now + (child->early_deaths > FREE_EARLY_DEATHS ? SECOND : 0);
        }
        return child;
    }
    return NULL;
}

/* Returns how many children it found to signal. */
static int signal_children(const Supervisor *supervisor, const char *service, int number)
{
    int count = 0;
    for (size_t i = 0; i < supervisor->count; i++) {
        const Child *child = &supervisor->children[i];
        if (child->pid && (!service || text_equal(child->service, service))) {
            count += kill(child->pid, number) == 0;
        }
    }
    return count;
}

static void stop_children(Supervisor *supervisor, const char *service)
{
    const Nanos give_up = clock_now() + STOP_PATIENCE;
    signal_children(supervisor, service, SIGTERM);
    signal_children(supervisor, service, SIGCONT);
    while (signal_children(supervisor, service, clock_now() < give_up ? 0 : SIGKILL) > 0) {
        clock_sleep(MILLISECOND);
        for (int status = 0; supervisor_reap(supervisor, &status);) {
        }
    }
}

void supervisor_end(Supervisor *supervisor)
{
    stop_children(supervisor, "radio");
    stop_children(supervisor, NULL);
    close(supervisor->signal_fd);
}

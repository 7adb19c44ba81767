#include "libshared/service/process.h"

#include "libshared/base/clock.h"

#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

/* A real-time thread that computes this long without sleeping is killed. */
constexpr int LONGEST_SPIN_US = 200000;
constexpr int STACK_BYTES = 256 * 1024;

static volatile sig_atomic_t stop_asked;

static void remember_stop(int number)
{
    (void)number;
    stop_asked = 1;
}

void process_catch_signals(void)
{
    const struct sigaction action = {.sa_handler = remember_stop};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    /* By default the kernel lets an ordinary thread's timers run 50 µs late. */
    prctl(PR_SET_TIMERSLACK, 1UL);
}

bool process_should_stop(void)
{
    return stop_asked;
}

bool process_go_realtime(Priority priority)
{
    const struct sched_param request = {.sched_priority = (int)priority};
    if (sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &request) != 0) {
        return false;
    }
    setrlimit(RLIMIT_RTTIME, &(struct rlimit){LONGEST_SPIN_US, LONGEST_SPIN_US});
    mlockall(MCL_CURRENT | MCL_ONFAULT);
    return true;
}

void process_go_ordinary(void)
{
    sched_setscheduler(0, SCHED_OTHER | SCHED_RESET_ON_FORK, &(struct sched_param){0});
}

void process_keep_to_core(uint32_t nth_from_last)
{
    cpu_set_t cores;
    if (nth_from_last == 0 || sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return;
    }
    for (size_t core = CPU_SETSIZE; core-- > 0;) {
        if (CPU_ISSET(core, &cores) && --nth_from_last == 0) {
            CPU_ZERO(&cores);
            CPU_SET(core, &cores);
            sched_setaffinity(0, sizeof cores, &cores);
            return;
        }
    }
}

void process_die_unless_back_in(Nanos limit)
{
    static timer_t timer;
    static bool made;
    if (!made) {
        struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
        made = timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    }
    if (made) {
        timer_settime(timer, 0, &(struct itimerspec){.it_value = timespec_from(limit)}, NULL);
    }
}

bool process_start_thread(pthread_t *thread, void *(*run)(void *), void *context)
{
    /* Signals belong to the service's loop, whose wait they must interrupt. */
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setsigmask_np(&attributes, &all);
    const bool started = pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

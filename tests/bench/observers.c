#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/math/random.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/stopwatch.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CONSOLES = 5,
    SEEKS = 200
};
#define SCREEN_REFRESH (SECOND / 60)

/* -1 if nothing listens there. */
static int connect_to(uint32_t port)
{
    const struct sockaddr_in to = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr = {htonl(LOOPBACK_HOST)}};
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(fd, (const struct sockaddr *)&to, sizeof to) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

/* What the page does at each refresh of the screen. */
static void fetch_scene(int fd, double at_s)
{
    static char reply[1 << 18];
    dprintf(fd, "GET /scene?at=%f HTTP/1.1\r\nHost: localhost\r\n\r\n", at_s);
    const ssize_t size = read(fd, reply, sizeof reply - 1);
    reply[size > 0 ? size : 0] = '\0';
    const char *length = strstr(reply, "Content-Length: ");
    const char *body = strstr(reply, "\r\n\r\n");
    if (!length || !body || !strstr(reply, "200 OK")) {
        quit(EXIT_FAILURE, "the console did not answer");
    }
    const long left = strtol(strchr(length, ' '), NULL, 10) - (reply + size - (body + 4));
    if (left > 0) {
        recv(fd, reply, (size_t)left, MSG_WAITALL);
    }
}

static pid_t open_console(uint32_t port)
{
    const pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const int fd = connect_to(port);
        for (Nanos due = clock_now();; clock_sleep_until(due += SCREEN_REFRESH)) {
            fetch_scene(fd, 0);
        }
    }
    return pid;
}

static void signal_observers(const pid_t *pids, int number)
{
    for (int i = 0; i < CONSOLES + 2; i++) {
        kill(pids[i], number);
    }
}

/* Taken in turns, so that a drift of the machine or of the match falls on both alike. */
static void compare_latency(Rig *rig, int rounds)
{
    static Samples with;
    static Samples without;
    pid_t pids[CONSOLES + 2] = {[CONSOLES] = rig_pid(rig, "recorder"), rig_pid(rig, "console")};
    const char *url = snapshot_process(rig_snapshot(rig), "console")->health.address;
    fflush(stdout);
    for (int i = 0; i < CONSOLES; i++) {
        pids[i] = open_console((uint32_t)strtol(strrchr(url, ':') + 1, NULL, 10));
    }
    for (int round = 0; round < rounds; round++) {
        signal_observers(pids, SIGSTOP);
        stopwatch_run(rig, SECOND, &without);
        signal_observers(pids, SIGCONT);
        rig_play(rig, 100 * MILLISECOND);
        stopwatch_run(rig, SECOND, &with);
    }
    for (int i = 0; i < CONSOLES; i++) {
        kill(pids[i], SIGKILL);
        waitpid(pids[i], NULL, 0);
    }
    samples_print(&without, "Latency, recorder and console frozen", "µs");
    samples_print(&with, "Latency, recording with five consoles open", "µs");
    printf("| Added to the median | %.1f%% |\n",
           100 * (samples_percentile(&with, 50) / samples_percentile(&without, 50) - 1));
}

static void time_seeks(const char *path, uint32_t port, double duration_s)
{
    static Samples seeks;
    Random random = {1};
    const Nanos start = clock_now();
    const Program replay = program_start(PROGRAM(DUGOUT, "replay", path));
    int fd = -1;
    while ((fd = connect_to(port)) < 0 && program_is_running(replay)) {
        clock_sleep(MILLISECOND);
    }
    fetch_scene(fd, duration_s);
    printf("| `dugout replay` to its last moment shown | %.0f ms |\n",
           milliseconds(clock_now() - start));
    for (int i = 0; i < SEEKS; i++) {
        const Nanos before = clock_now();
        fetch_scene(fd, (double)random_between(&random, 0, 1) * duration_s);
        samples_add(&seeks, milliseconds(clock_now() - before));
    }
    samples_print(&seeks, "Seek to a random moment", "ms");
    close(fd);
    program_end(replay, SIGINT);
}

static double megabytes(const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    return (double)file.st_size / 1e6;
}

int bench_observers(int argc, char **argv)
{
    const char *duration = NULL;
    options_parse(
        &(Usage){
            "dugout-bench observers",
            "Times play beside the recorder and consoles, then records a match.", NULL,
            (Option[]){{"duration", "SECONDS", "Of the match (default: 600)", &duration, 0}, {0}}},
        argc, argv);
    const double duration_s = option_number("duration", duration, 600, 1, 7200);
    static Rig rig;
    bench_begin(&rig);
    rig_play(&rig, SECOND);
    compare_latency(&rig, 30);
    rig_finish(&rig);

    rig_launch(&rig, NULL);
    rig_play(&rig, (Nanos)(duration_s * SECOND));
    Line path;
    Line log;
    TEXT_SET(path, "%s", snapshot_process(rig_snapshot(&rig), "recorder")->health.address);
    TEXT_SET(log, "%.*s.log.gz", (int)(strlen(path) - strlen(".dugout")), path);
    rig_finish(&rig);
    printf("| %.0f s of play: recording, and official log | %.1f and %.1f MB |\n", duration_s,
           megabytes(path), megabytes(log));
    time_seeks(path, rig.params.console.address.port + 1, duration_s);
    return EXIT_SUCCESS;
}

#include "tests/bench/viewer.h"

#include "libshared/base/clock.h"
#include "libshared/service/options.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCREEN_REFRESH (SECOND / 60)

uint32_t console_port(const Rig *rig)
{
    const char *url = snapshot_process(rig_snapshot(rig), "console")->health.address;
    const char *colon = strrchr(url, ':');
    if (!colon) {
        quit(EXIT_FAILURE, "the console is not listening");
    }
    return (uint32_t)strtol(colon + 1, NULL, 10);
}

int viewer_connect(uint32_t port)
{
    const struct sockaddr_in to = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr = {htonl(LOOPBACK_HOST)}};
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd >= 0 && connect(fd, (const struct sockaddr *)&to, sizeof to) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

void viewer_fetch(int fd, double at_s)
{
    static char reply[1 << 18];
    if (fd < 0) {
        quit(EXIT_FAILURE, "the console cannot be reached");
    }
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

pid_t viewer_start(uint32_t port)
{
    fflush(stdout);
    const pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const int fd = viewer_connect(port);
        for (Nanos due = clock_now();; clock_sleep_until(due += SCREEN_REFRESH)) {
            viewer_fetch(fd, 0);
        }
    }
    return pid;
}

void viewer_end(pid_t viewer)
{
    kill(viewer, SIGKILL);
    waitpid(viewer, NULL, 0);
}

#include "libshared/service/courier.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/service/process.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define FINISH_PATIENCE (30 * MILLISECOND)

static_assert(sizeof(Message) <= PIPE_BUF, "a pipe keeps only small writes whole");

static void *deliver_all(void *context)
{
    const Courier *courier = context;
    Message message;
    while (read(courier->pipe[0], &message, sizeof message) == sizeof message) {
        courier->deliver(&message);
    }
    return NULL;
}

void courier_start(Courier *courier, void (*deliver)(const Message *message))
{
    *courier = (Courier){.deliver = deliver};
    if (pipe2(courier->pipe, O_CLOEXEC) != 0) {
        return;
    }
    fcntl(courier->pipe[1], F_SETFL, O_NONBLOCK);
    courier->running = process_start_thread(&courier->thread, deliver_all, courier);
}

void courier_write_line(int fd, const char *prefix, const Message *message)
{
    char line[2 * sizeof *message];
    TEXT_SET(line, "%s%s\n", prefix, message->text);
    const ssize_t written = write(fd, line, strlen(line));
    (void)written;
}

void courier_send(Courier *courier, const Message *message)
{
    if (!courier->running || write(courier->pipe[1], message, sizeof *message) < 0) {
        courier->dropped++;
    }
}

void courier_finish(Courier *courier)
{
    if (courier->running) {
        courier->running = false;
        close(courier->pipe[1]);
        const struct timespec until = timespec_from(clock_now() + FINISH_PATIENCE);
        pthread_clockjoin_np(courier->thread, NULL, CLOCK_MONOTONIC, &until);
    }
}

/* Hands messages to a thread of ordinary priority, for readers that can stall: the journal, a
 * terminal, systemd. The sender never waits; when the queue is full, messages are dropped. */
#pragma once

#include <pthread.h>
#include <stdint.h>

typedef struct {
    int priority;
    char text[508];
} Message;

typedef struct {
    void (*deliver)(const Message *message);
    int pipe[2];
    pthread_t thread;
    bool running;
    uint32_t dropped;
} Courier;

void courier_start(Courier *courier, void (*deliver)(const Message *message));

/* For a deliver function. It avoids stdio, whose locks a stalled write would hold against exit. */
void courier_write_line(int fd, const char *prefix, const Message *message);

void courier_send(Courier *courier, const Message *message);

/* Gives the thread a moment to deliver what is queued. */
void courier_finish(Courier *courier);

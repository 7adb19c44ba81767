/* A serial port that never blocks, 8N1. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/net/packet.h"

/* `baud` is one of termios's constants. -1 on failure, or if another Dugout has it. */
int serial_open(const char *path, uint32_t baud, Error *error);

void serial_close(int fd);

/* False once the device has gone. A packet that would only queue behind others is dropped. */
bool serial_send(int fd, const Packet *packet);

/* Takes whatever bytes are waiting. */
bool serial_receive(int fd, Packet *packet);

/* Reads and writes the league's official game logs, plain or gzipped, in constant memory. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/net/packet.h"

#include <stdio.h>
#include <zlib.h>

#define GAME_LOG_MAGIC "SSL_LOG_FILE"
/* What a log of version 1 starts with. */
#define GAME_LOG_HEAD GAME_LOG_MAGIC "\0\0\0\1"

typedef enum {
    RECORD_OLD_VISION = 2,
    RECORD_REFEREE = 3,
    RECORD_VISION = 4,
} RecordType;

typedef struct {
    gzFile file;
    const char *path;
    /* The latest record's time on the recorder's clock, and since the start of the log. */
    Nanos latest_ns, played_ns;
    bool has_new_vision;
    /* Why the log ended before its file did, if it did. */
    Error damage;
} GameLog;

bool game_log_open(GameLog *log, const char *path, Error *error);
void game_log_close(GameLog *log);

/* The next vision or referee packet; false at the end. Its arrival_ns counts from the start of the
 * log, and never runs backwards. */
bool game_log_next(GameLog *log, Packet *packet, RecordType *type);

/* Appends a record, with `to_unix` added to the packet's time. */
void game_log_write(FILE *out, RecordType type, const Packet *packet, Nanos to_unix);

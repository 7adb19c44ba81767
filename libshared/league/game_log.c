#include "libshared/league/game_log.h"

#include <endian.h>
#include <errno.h>
#include <string.h>

/* The index of a day's log is smaller than this; a larger size is damage. */
constexpr int LARGEST_RECORD = 1 << 28;
constexpr int LOG_VERSION = 1;

/* A recorder's clock that leaps further has been stepped, and replay need not sit through it. */
#define LONGEST_PAUSE (10 * SECOND)

typedef struct {
    char magic[sizeof GAME_LOG_MAGIC - 1];
    uint32_t version;
} FileHeader;

typedef struct {
    uint64_t time;
    uint32_t type;
    uint32_t size;
} RecordHeader;

bool game_log_open(GameLog *log, const char *path, Error *error)
{
    *log = (GameLog){.file = gzopen(path, "rbe"), .path = path};
    if (!log->file) {
        return FAIL(error, "%s: %s", path, strerror(errno));
    }
    FileHeader header = {0};
    const int size = gzread(log->file, &header, sizeof header);
    if (size < 0) {
        error_set(error, "%s", gzerror(log->file, NULL));
    } else if (size != sizeof header || memcmp(header.magic, GAME_LOG_MAGIC, 12) != 0) {
        error_set(error, "%s: not an SSL game log, which starts with " GAME_LOG_MAGIC, path);
    } else if (be32toh(header.version) != LOG_VERSION) {
        error_set(error, "%s: a game log of version %u, and only version %d is known", path,
                  be32toh(header.version), LOG_VERSION);
    } else {
        return true;
    }
    game_log_close(log);
    return false;
}

void game_log_close(GameLog *log)
{
    gzclose(log->file);
    log->file = NULL;
}

static bool end_early(GameLog *log, const char *how)
{
    int cause = Z_OK;
    gzerror(log->file, &cause);
    how = cause == Z_DATA_ERROR ? "damaged" : cause == Z_ERRNO ? "unreadable" : how;
    return FAIL(&log->damage, "%s is %s after %.2f s; everything before that was used", log->path,
                how, (double)log->played_ns / SECOND);
}

/* Keeps the start of a payload that is too long for a packet, and reads past the rest. */
static bool read_payload(GameLog *log, Packet *packet)
{
    uint8_t unwanted[MAX_PACKET];
    for (size_t left = packet->size; left > 0;) {
        const unsigned part = left < MAX_PACKET ? (unsigned)left : MAX_PACKET;
        if (gzread(log->file, left == packet->size ? packet->bytes : unwanted, part) != (int)part) {
            return false;
        }
        left -= part;
    }
    return true;
}

static bool read_record(GameLog *log, RecordHeader *header, Packet *packet)
{
    const int size = gzread(log->file, header, sizeof *header);
    int cause = Z_OK;
    gzerror(log->file, &cause);
    if (size != sizeof *header) {
        return size == 0 && cause == Z_OK ? false : end_early(log, "cut off");
    }
    *header = (RecordHeader){be64toh(header->time), be32toh(header->type), be32toh(header->size)};
    if (header->size > LARGEST_RECORD || header->time > INT64_MAX) {
        return end_early(log, "damaged");
    }
    packet->size = header->size;
    return read_payload(log, packet) || end_early(log, "cut off");
}

/* Recorders' times step back by a little all the time, and by a lot when their clock is set. */
static void advance_clock(GameLog *log, Nanos time)
{
    const Nanos step = time - log->latest_ns;
    const bool leapt = step > LONGEST_PAUSE || step < -SECOND;
    if (leapt || step > 0) {
        log->played_ns += leapt ? 0 : step;
        log->latest_ns = time;
    }
}

bool game_log_next(GameLog *log, Packet *packet, RecordType *type)
{
    RecordHeader header;
    while (!log->damage.text[0] && read_record(log, &header, packet)) {
        /* Where a log has both kinds of vision record, they hold the same detections. */
        log->has_new_vision |= header.type == RECORD_VISION;
        if (header.type == RECORD_VISION || header.type == RECORD_REFEREE ||
            (header.type == RECORD_OLD_VISION && !log->has_new_vision)) {
            advance_clock(log, (Nanos)header.time);
            *type = header.type == RECORD_REFEREE ? RECORD_REFEREE : RECORD_VISION;
            packet->arrival_ns = log->played_ns;
            packet->source = (Endpoint){0};
            return true;
        }
    }
    return false;
}

void game_log_write(FILE *out, RecordType type, const Packet *packet, Nanos to_unix)
{
    const RecordHeader header = {htobe64((uint64_t)(packet->arrival_ns + to_unix)), htobe32(type),
                                 htobe32((uint32_t)packet->size)};
    fwrite(&header, sizeof header, 1, out);
    fwrite(packet->bytes, 1, packet->size, out);
}

#include "services/cli/replay/convert.h"

#include "libshared/base/text.h"
#include "libshared/recording/format.h"
#include "services/cli/progress.h"
#include "services/cli/tracking.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Drawing in every frame would double the work and the file. */
enum {
    FRAMES_PER_DRAWING = 4
};

static bool write_chunk(int fd, Chunk *chunk, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = chunk_pack(chunk, &size);
    const bool written =
        recording_write_block(fd, chunk->start_ns, chunk->end_ns, bytes, size, error);
    free(bytes);
    chunk_turn(chunk);
    return written;
}

static void keep(Chunk *chunk, bool renewed, const char *title, const void *frame)
{
    if (renewed) {
        chunk_add(chunk, title, frame, RINGS[ring_of_title(title)].type()->size);
    }
}

static bool track_into(int fd, GameLog *log, const Params *params, Error *error)
{
    static Tracking tracking;
    static DebugFrame debug;
    static Chunk chunk = {.start_ns = LOG_EPOCH};
    struct stat file = {0};
    stat(log->path, &file);
    ProgressLine progress = {"Tracking"};
    tracking.settings = (ParamsFrame){{1, 0, LOG_EPOCH}, *params};
    keep(&chunk, true, "params", &tracking.settings);
    bool sound = recording_write_head(fd, "log", LOG_EPOCH, error);
    uint64_t frames = 0;
    for (Renewed renewed; sound && tracking_next(&tracking, log, &renewed);) {
        chunk.end_ns = LOG_EPOCH + log->played_ns;
        debug.stamp.now_ns = chunk.end_ns;
        keep(&chunk, renewed.detections, "detections", &tracking.detections);
        keep(&chunk, renewed.geometry, "geometry", &tracking.vision.geometry);
        keep(&chunk, renewed.referee, "referee", &tracking.referee.frame);
        keep(&chunk, renewed.world, "world", &tracking.frame);
        keep(&chunk, renewed.world && tracking.debug, "debug@world", &debug);
        if (renewed.world && (tracking.debug = ++frames % FRAMES_PER_DRAWING ? NULL : &debug)) {
            debug = (DebugFrame){0};
        }
        if (chunk.end_ns - chunk.start_ns >= CHUNK_SPAN) {
            sound = write_chunk(fd, &chunk, error);
            progress_show(&progress, (double)gzoffset(log->file) / (double)file.st_size);
        }
    }
    progress_end(&progress);
    sound = sound && write_chunk(fd, &chunk, error);
    chunk_free(&chunk);
    return sound && (frames > 0 || FAIL(error, "it has no camera frames"));
}

const char *convert_game_log(const char *path, const Params *params, Error *error)
{
    static Name converted;
    GameLog log;
    if (!game_log_open(&log, path, error)) {
        return NULL;
    }
    const char *folder = getenv("TMPDIR");
    const int fd = open(folder ? folder : "/var/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    const bool done = fd >= 0 ? track_into(fd, &log, params, error)
                              : FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    game_log_close(&log);
    if (!done) {
        error_set(error, "%s: %s", path, error->text);
        return NULL;
    }
    if (log.damage.text[0]) {
        fprintf(stderr, "dugout: %s\n", log.damage.text);
    }
    TEXT_SET(converted, "/proc/self/fd/%d", fd);
    return converted;
}

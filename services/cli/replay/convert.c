#include "services/cli/replay/convert.h"

#include "libshared/base/text.h"
#include "services/cli/lockstep/tape.h"
#include "services/cli/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Drawing in every frame would double the work and the file. */
constexpr int FRAMES_PER_DRAWING = 4;

static bool track_into(int fd, GameLog *log, const Params *params, Error *error)
{
    static Tracking tracking;
    static DebugFrame debug;
    static Tape tape;
    struct stat file = {0};
    stat(log->path, &file);
    ProgressLine progress = {"Tracking"};
    tracking.settings = (ParamsFrame){{1, 0, LOG_EPOCH}, *params};
    tape_begin(&tape, fd, "log", LOG_EPOCH);
    tape_add(&tape, "params", &tracking.settings);
    for (Renewed renewed; !tape.trouble.text[0] && tracking_next(&tracking, log, &renewed);) {
        debug.stamp.now_ns = LOG_EPOCH + log->played_ns;
        tape_add_tracking(&tape, &tracking, renewed);
        if (renewed.world) {
            if (tracking.debug) {
                tape_add(&tape, "debug@world", &debug);
                debug = (DebugFrame){0};
            }
            tracking.debug = tracking.frame.stamp.seq % FRAMES_PER_DRAWING ? NULL : &debug;
        }
        if (tape_advance(&tape, LOG_EPOCH + log->played_ns)) {
            progress_show(&progress, (double)gzoffset(log->file) / (double)file.st_size);
        }
    }
    progress_end(&progress);
    return tape_end(&tape, error) &&
           (tracking.frame.stamp.seq > 0 || FAIL(error, "it has no camera frames"));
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

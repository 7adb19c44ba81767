/* An official game log, through vision, referee and world. An input that starts with 'Z' is gzipped
 * first, so that changes get past gzip's checksum. */
#include "libshared/config/params.h"
#include "libshared/schema/schema.h"
#include "services/cli/tracking.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/log_file.h"
#include "tests/support/program.h"

#include <assert.h>
#include <string.h>

constexpr int MOST_PACKETS = 100;

static const char *file_of(const uint8_t *bytes, size_t size)
{
    const char *path = scratch_refill(bytes, size);
    if (size > 0 && bytes[0] == 'Z') {
        gzFile file = gzopen(path, "wb1");
        gzwrite(file, bytes + 1, (unsigned)size - 1);
        gzclose(file);
    }
    return path;
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Tracking tracking;
    GameLog log;
    Error error = {0};
    if (!game_log_open(&log, file_of(bytes, size), &error)) {
        assert(error.text[0]);
        return;
    }
    memset(&tracking, 0, sizeof tracking);
    tracking.settings.params = params_defaults();
    Nanos played = 0;
    Renewed renewed;
    for (int i = 0; i < MOST_PACKETS && tracking_next(&tracking, &log, &renewed); i++) {
        assert(log.played_ns >= played && log.played_ns <= played + 10 * SECOND);
        played = log.played_ns;
        assert(!renewed.world || !record_flaw(TYPE_OF(WorldFrame), &tracking.frame));
        assert(!renewed.referee || !record_flaw(TYPE_OF(RefereeFrame), &tracking.referee.frame));
    }
    game_log_close(&log);
}

void fuzz_seeds(Take *take)
{
    static uint8_t bytes[1 << 16] = {'Z'};
    for (int gzipped = 0; gzipped <= 1; gzipped++) {
        /* Of two seeds that reach the same code only the smaller is kept, so this one has less. */
        FILE *file = open_file(simulated_log(gzipped ? 0.01f : 0.08f, gzipped, false), "re");
        const size_t size = fread(bytes + 1, 1, sizeof bytes - 1, file);
        fclose(file);
        take(bytes + 1, size);
        take(bytes, size + 1);
    }
}

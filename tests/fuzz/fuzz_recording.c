/* An input that starts with '{' is a description, a zero, and a packed chunk, which are made into a
 * recording with the right checksums. If it starts with the zero, the description is this
 * version's. Any other input is a whole file. */
#include "services/cli/replay/csv.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Frames of 64 bytes, with a member of each kind and shape that migration must carry. */
static const char OLD_LAYOUT[] =
    "{'rings':{'params':'P','world':'W','choice':'C'},'types':{"
    "'P':{'kind':'record','size':64,'members':[{'name':'params','type':'G','offset':32}]},"
    "'G':{'kind':'record','size':32,'members':[{'name':'team','type':'T','offset':0},"
    "{'name':'telemetry','type':'O','offset':12}]},"
    "'T':{'kind':'record','size':12,'members':[{'name':'color','type':'E','offset':0},"
    "{'name':'name','type':'N','offset':4}]},"
    "'O':{'kind':'record','size':20,'members':[{'name':'destinations','type':'A','offset':4,"
    "'shape':'list','capacity':2,'count_offset':0}]},"
    "'W':{'kind':'record','size':64,'members':[{'name':'stamp','type':'S','offset':0},"
    "{'name':'ours','type':'R','offset':32,'shape':'slots','capacity':2}]},"
    "'S':{'kind':'record','size':16,'members':[{'name':'seq','type':'U','offset':0},"
    "{'name':'now_ns','type':'I','offset':8}]},"
    "'R':{'kind':'record','size':16,'members':[{'name':'present','type':'B','offset':0},"
    "{'name':'state','type':'M','offset':4}]},"
    "'M':{'kind':'record','size':8,'members':[{'name':'position','type':'V','offset':0}]},"
    "'C':{'kind':'record','size':64,'members':[{'name':'seat','type':'N','offset':48},"
    "{'name':'gone','type':'D','offset':56}]},"
    "'E':{'kind':'enum','size':4,'labels':['yellow','blue']},'N':{'kind':'text','size':8},"
    "'A':{'kind':'endpoint','size':8},'U':{'kind':'u64'},'I':{'kind':'nanos'},'D':{'kind':'f64'},"
    "'B':{'kind':'bool'},'V':{'kind':'vec2'}}}";

static const char *file_of(const uint8_t *bytes, size_t size)
{
    const uint8_t *zero = size > 0 && strchr("{", bytes[0]) ? memchr(bytes, 0, size) : NULL;
    if (!zero) {
        return scratch_refill(bytes, size);
    }
    const RecordingHeader header = {RECORDING_MAGIC, RECORDING_VERSION};
    const char *path = scratch_refill(&header, zero == bytes ? 0 : sizeof header);
    const int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    const size_t described = (size_t)(zero - bytes);
    Error error;
    bool written = described ? recording_write_block(fd, 0, 0, bytes, described, &error)
                             : recording_write_head(fd, "fuzz", 0, &error);
    for (Nanos start = 0; start < 2 * CHUNK_SPAN; start += CHUNK_SPAN) {
        written &= recording_write_block(fd, start, start + CHUNK_SPAN, zero + 1,
                                         size - described - 1, &error);
    }
    assert(written);
    close(fd);
    return path;
}

/* Every row has as many cells as the first. */
static void try_export(Recording *recording, const char *title)
{
    char *text = NULL;
    size_t size = 0;
    FILE *const real = stdout;
    stdout = open_memstream(&text, &size);
    csv_export(recording, title, &(Error){0});
    fclose(stdout);
    stdout = real;
    bool quoted = false;
    for (size_t i = 0, commas = 0, expected = 0; i < size; i++) {
        quoted ^= text[i] == '"';
        commas += !quoted && text[i] == ',';
        if (text[i] == '\n') {
            assert(!quoted && commas > 0 && (expected == 0 || commas == expected));
            expected = commas;
            commas = 0;
        }
    }
    free(text);
}

static void assert_sound(const Chunk *chunk)
{
    for (const Reel *reel = chunk->reels; reel < chunk->reels + chunk->count; reel++) {
        const Type *type = RINGS[ring_of_title(reel->header.title)].type();
        assert(reel->header.frame_size == type->size && reel->header.count > 0);
        assert(!record_flaw(type, reel_frame(reel, reel->header.count - 1)));
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Recording recording;
    static Chunk chunk;
    Error error = {0};
    if (!recording_open(&recording, file_of(bytes, size), &error)) {
        assert(error.text[0]);
        return;
    }
    const size_t index = recording_find(&recording, (Nanos)(size % 3) * CHUNK_SPAN);
    assert(index < recording.chunk_count);
    const bool loaded = recording_load(&recording, index, &chunk);
    assert(loaded || (chunk.count == 0 && recording.damage.text[0]));
    assert_sound(&chunk);
    if (recording_load_raw(&recording, index, &chunk) && chunk.count > 0) {
        try_export(&recording, chunk.reels[size % chunk.count].header.title);
    }
    chunk_free(&chunk);
    recording_close(&recording);
}

/* Returns the seed's size. */
static size_t make_seed(uint8_t *seed, const char *title, bool old)
{
    static Chunk chunk;
    static AnyFrame frame;
    size_t used = 0;
    for (; old && OLD_LAYOUT[used]; used++) {
        seed[used] = (uint8_t)(OLD_LAYOUT[used] == '\'' ? '"' : OLD_LAYOUT[used]);
    }
    seed[used++] = 0;
    for (frame.stamp.seq = 1; frame.stamp.seq <= 2; frame.stamp.seq++) {
        chunk_add(&chunk, title, &frame, old ? 64 : RINGS[ring_of_title(title)].type()->size);
    }
    size_t size = 0;
    uint8_t *packed = chunk_pack(&chunk, &size);
    memcpy(seed + used, packed, size);
    free(packed);
    chunk_free(&chunk);
    return used + size;
}

void fuzz_seeds(Take *take)
{
    static uint8_t seed[1 << 14];
    take(seed, make_seed(seed, "referee", false));
    take(seed, make_seed(seed, "choice", true));
    take(seed, make_seed(seed, "params", true));
    const size_t size = make_seed(seed, "world", true);
    take(seed, size);
    FILE *file = open_file(file_of(seed, size), "re");
    const size_t file_size = fread(seed, 1, sizeof seed, file);
    fclose(file);
    take(seed, file_size);
}

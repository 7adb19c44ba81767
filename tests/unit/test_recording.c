#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/math/random.h"
#include "libshared/recording/recording.h"
#include "tests/runner.h"
#include "tests/support/program.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int CHUNKS = 6;
constexpr int FRAMES_EACH = 20;

static Recording recording;
static Chunk chunk;
static Error error;

static WorldFrame world_numbered(uint64_t seq)
{
    Random random = {seq};
    WorldFrame frame = {.stamp = {.seq = seq, .now_ns = (Nanos)seq * CHUNK_SPAN / FRAMES_EACH}};
    for (int id = 0; id < MAX_ROBOTS; id++) {
        frame.ours[id].present = true;
        frame.ours[id].state.position =
            vec2(random_normal(&random, 3), random_normal(&random, 1e-3f));
    }
    return frame;
}

static void write_chunk(int fd)
{
    size_t size = 0;
    uint8_t *bytes = chunk_pack(&chunk, &size);
    ck_assert(recording_write_block(fd, chunk.start_ns, chunk.end_ns, bytes, size, &error));
    free(bytes);
    chunk_turn(&chunk);
}

/* Returns the path, and leaves the file open in `fd`. */
static const char *write_recording(int *fd)
{
    const char *path = scratch_text("");
    *fd = open(path, O_RDWR | O_CLOEXEC);
    ck_assert(recording_write_head(*fd, "test", 0, &error));
    for (uint64_t seq = 1; seq <= (uint64_t)CHUNKS * FRAMES_EACH; seq++) {
        const WorldFrame frame = world_numbered(seq);
        chunk_add(&chunk, "world", &frame, sizeof frame);
        chunk.end_ns = frame.stamp.now_ns;
        if (seq % FRAMES_EACH == 0) {
            write_chunk(*fd);
        }
    }
    chunk_free(&chunk);
    return path;
}

/* Whatever is read must be exactly what was written. */
static int count_sound_chunks(void)
{
    int sound = 0;
    for (size_t index = 0; index < recording.chunk_count; index++) {
        sound += recording_load(&recording, index, &chunk);
        for (uint32_t i = 0; chunk.count > 0 && i < chunk.reels[0].header.count; i++) {
            const Stamp *read = reel_frame(&chunk.reels[0], i);
            const WorldFrame written = world_numbered(read->seq);
            ck_assert_mem_eq(read, &written, sizeof written);
        }
    }
    chunk_free(&chunk);
    recording_close(&recording);
    return sound;
}

START_TEST(a_recording_cut_anywhere_keeps_every_whole_chunk)
{
    int fd = -1;
    const char *path = write_recording(&fd);
    ck_assert(recording_open(&recording, path, &error));
    ck_assert_uint_eq(recording_find(&recording, 5 * CHUNK_SPAN / 2), 2);
    off_t ends[CHUNKS];
    for (int i = 0; i < CHUNKS; i++) {
        ends[i] = recording.chunks[i].offset + recording.chunks[i].header.size;
    }
    ck_assert_int_eq(count_sound_chunks(), CHUNKS);
    for (int whole = CHUNKS - 1; whole > 0; whole--) {
        ck_assert_int_eq(ftruncate(fd, whole % 2 ? ends[whole] - 1 : ends[whole - 1] + 3), 0);
        ck_assert(recording_open(&recording, path, &error));
        assert_contains(recording.damage.text, "is cut off after");
        ck_assert_int_eq(count_sound_chunks(), whole);
    }
    ck_assert_int_eq(ftruncate(fd, 100), 0);
    ck_assert(!recording_open(&recording, path, &error));
    assert_contains(error.text, "damaged or cut off");
}
END_TEST

START_TEST(a_changed_byte_costs_one_chunk_and_is_never_misread)
{
    int fd = -1;
    const char *path = write_recording(&fd);
    ck_assert(recording_open(&recording, path, &error));
    const Block block = recording.chunks[2];
    recording_close(&recording);
    /* The block's header, then its contents. */
    for (off_t at = block.offset - 24; at < block.offset + block.header.size;
         at += at < block.offset ? 7 : 211) {
        uint8_t byte = 0;
        ck_assert_int_eq(pread(fd, &byte, 1, at), 1);
        ck_assert_int_eq(pwrite(fd, &(uint8_t){byte ^ 0x55}, 1, at), 1);
        ck_assert(recording_open(&recording, path, &error));
        ck_assert_int_ge(count_sound_chunks(), CHUNKS - 1);
        ck_assert_int_eq(pwrite(fd, &byte, 1, at), 1);
    }
}
END_TEST

START_TEST(a_later_version_is_refused_by_name)
{
    int fd = -1;
    const char *path = write_recording(&fd);
    ck_assert_int_eq(
        pwrite(fd, &(uint32_t){RECORDING_VERSION + 1}, 4, offsetof(RecordingHeader, version)), 4);
    ck_assert(!recording_open(&recording, path, &error));
    assert_contains(error.text, "upgrade it");
}
END_TEST

/* Members moved, one is gone, most are missing, and the enum's values are in another order. */
static const char OLD_LAYOUT[] =
    "{'rings': {'params': 'Old'}, 'types': {"
    "'Old': {'kind': 'record', 'size': 48, 'members': [{'name': 'params', 'type': 'P', 'offset': "
    "32}]},"
    "'P': {'kind': 'record', 'size': 12, 'members': [{'name': 'team', 'type': 'T', 'offset': 0}]},"
    "'T': {'kind': 'record', 'size': 12, 'members': [{'name': 'keeper', 'type': 'U', 'offset': 0},"
    "  {'name': 'mascot', 'type': 'U', 'offset': 4}, {'name': 'color', 'type': 'E', 'offset': 8}]},"
    "'U': {'kind': 'u32', 'size': 4}, 'E': {'kind': 'enum', 'size': 4, 'labels': ['yellow', "
    "'blue']}}}";

START_TEST(frames_of_another_layout_are_matched_by_name)
{
    char text[sizeof OLD_LAYOUT];
    for (size_t i = 0; i < sizeof text; i++) {
        text[i] = (char)(OLD_LAYOUT[i] == '\'' ? '"' : OLD_LAYOUT[i]);
    }
    cJSON *stored = cJSON_Parse(text);
    cJSON *current = schema_describe();
    static Migration migration;
    ck_assert_msg(migration_prepare(&migration, stored, current, RING_PARAMS, &error), "%s",
                  error.text);
    chunk_add(&chunk, "params", (uint32_t[12]){[8] = 7, 99, 0}, 48);
    ck_assert(migration_apply(&migration, &chunk.reels[0]));
    Params expected = params_defaults();
    expected.team.keeper = 7;
    expected.team.color = TEAM_YELLOW;
    ck_assert_mem_eq(&((const ParamsFrame *)reel_frame(&chunk.reels[0], 0))->params, &expected,
                     sizeof expected);
    migration_free(&migration);
    chunk_free(&chunk);
    cJSON_Delete(stored);
    cJSON_Delete(current);
}
END_TEST

/* Each is a moment of a simulated Division B match. */
START_TEST(the_recordings_of_earlier_builds_open_whole)
{
    glob_t found;
    ck_assert_int_eq(glob(SOURCE_DIR "/tests/recordings/*.dugout", 0, NULL, &found), 0);
    for (size_t file = 0; file < found.gl_pathc; file++) {
        ck_assert_msg(recording_open(&recording, found.gl_pathv[file], &error), "%s", error.text);
        ck_assert(recording_load_raw(&recording, 0, &chunk));
        const size_t rings = chunk.count;
        ck_assert(recording_load(&recording, 0, &chunk));
        ck_assert_uint_eq(chunk.count, rings);
        const Reel *reel = chunk.reels;
        while (!text_equal(reel->header.title, "world")) {
            ck_assert(++reel < chunk.reels + chunk.count);
        }
        const WorldFrame *world = (const WorldFrame *)reel_frame(reel, reel->header.count - 1);
        ck_assert(world->ours[5].present && !world->ours[6].present && world->ball.present);
        ck_assert_float_eq(world->field.half_size.x, 4.5f);
        ck_assert_float_lt(world->ours[0].state.position.x, -1);
        chunk_free(&chunk);
        recording_close(&recording);
    }
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_recording_cut_anywhere_keeps_every_whole_chunk);
    tcase_add_test(tests, a_changed_byte_costs_one_chunk_and_is_never_misread);
    tcase_add_test(tests, a_later_version_is_refused_by_name);
    tcase_add_test(tests, frames_of_another_layout_are_matched_by_name);
    tcase_add_test(tests, the_recordings_of_earlier_builds_open_whole);
}

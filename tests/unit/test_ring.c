#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/channel.h"
#include "libshared/ipc/ring_layout.h"
#include "libshared/math/random.h"
#include "tests/runner.h"
#include "tests/support/program.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int WORDS = 1024;
constexpr int SLOTS = 4;
constexpr int KILLS = 3000;
constexpr int READERS = 2;

/* Every word of a whole frame is the same. */
typedef struct {
    uint64_t words[WORDS];
} Frame;

static const char *instance;
static RingSpec spec;
static Error error;

static void set_up(void)
{
    instance = instance_of_this_process();
    ck_assert(instance_create(instance, &error));
    spec = (RingSpec){.layout = 7, .frame_size = sizeof(Frame), .slots = SLOTS};
    TEXT_SET(spec.path, "%s", instance_path(instance, "ring").text);
}

static void tear_down(void)
{
    instance_remove(instance);
}

static void write_word(Ring *ring, uint64_t word)
{
    Frame frame;
    for (int i = 0; i < WORDS; i++) {
        frame.words[i] = word;
    }
    ring_write(ring, &frame);
}

static Ring open_ring(RingStatus (*open)(Ring *, const RingSpec *))
{
    Ring ring = {0};
    ck_assert_int_eq(open(&ring, &spec), RING_OK);
    return ring;
}

START_TEST(readers_take_the_newest_or_every_frame)
{
    Ring writer = open_ring(ring_open_writer);
    Ring newest = open_ring(ring_open_reader);
    Ring every = open_ring(ring_open_reader);
    Frame frame;
    ck_assert(!ring_read_newest(&newest, &frame));
    for (uint64_t word = 1; word <= 10; word++) {
        write_word(&writer, word);
    }
    ck_assert(ring_read_newest(&newest, &frame));
    ck_assert_uint_eq(frame.words[0], 10);
    ck_assert(!ring_read_newest(&newest, &frame));
    for (uint64_t word = 11 - SLOTS; word <= 10; word++) {
        ck_assert(ring_read_next(&every, &frame));
        ck_assert_uint_eq(frame.words[WORDS - 1], word);
    }
    ck_assert(!ring_read_next(&every, &frame));
    ck_assert_uint_eq(every.lost, 10 - SLOTS);
}
END_TEST

START_TEST(a_ring_has_one_writer_and_outlives_it)
{
    Ring first = open_ring(ring_open_writer);
    Ring second = {0};
    write_word(&first, 1);
    /* The probe opens and closes the file, which would release a classic lock. */
    ck_assert(ring_has_writer(spec.path));
    ck_assert_int_eq(ring_open_writer(&second, &spec), RING_BUSY);
    ring_close(&first);
    ck_assert(!ring_has_writer(spec.path));
    second = open_ring(ring_open_writer);
    ck_assert_uint_eq(ring_head(&second), 1);
}
END_TEST

START_TEST(another_layout_is_refused_and_then_replaced)
{
    Ring old_writer = open_ring(ring_open_writer);
    Ring old_reader = open_ring(ring_open_reader);
    write_word(&old_writer, 1);
    spec.layout++;
    Ring ring = {0};
    ck_assert_int_eq(ring_open_reader(&ring, &spec), RING_FOREIGN);
    ck_assert_int_eq(ring_open_writer(&ring, &spec), RING_BUSY);
    ring_close(&old_writer);
    ring = open_ring(ring_open_writer);
    ck_assert_uint_eq(ring_head(&ring), 0);
    ck_assert(ring_is_stranded(&old_reader));
    Frame frame;
    ck_assert(ring_read_newest(&old_reader, &frame));
}
END_TEST

START_TEST(mode_and_owner_do_not_depend_on_the_maker)
{
    const uid_t owner = geteuid() == 0 ? 12345 : geteuid();
    ck_assert_int_eq(chown(instance_path(instance, "").text, owner, (gid_t)-1), 0);
    umask(0077);
    open_ring(ring_open_writer);
    struct stat file;
    ck_assert_int_eq(stat(spec.path, &file), 0);
    ck_assert_uint_eq(file.st_mode & 0777, 0664);
    ck_assert_uint_eq(file.st_uid, owner);
    ck_assert_int_ge(file.st_blocks * 512, file.st_size);
}
END_TEST

START_TEST(a_write_wakes_another_process)
{
    Ring reader = {0};
    Ring writer = open_ring(ring_open_writer);
    reader = open_ring(ring_open_reader);
    ck_assert(!ring_wait(&reader, clock_now() + MILLISECOND));
    if (fork() == 0) {
        clock_sleep(20 * MILLISECOND);
        write_word(&writer, 1);
        _exit(0);
    }
    const Nanos deadline = clock_now() + 30 * SECOND;
    ck_assert(ring_wait(&reader, deadline));
    ck_assert_int_lt(clock_now(), deadline);
}
END_TEST

START_TEST(a_frame_whose_wake_was_lost_is_found_at_the_time_out)
{
    Ring writer = open_ring(ring_open_writer);
    Ring reader = open_ring(ring_open_reader);
    if (fork() == 0) {
        clock_sleep(10 * MILLISECOND);
        writer.header->head = 1;
        _exit(0);
    }
    ck_assert(ring_wait(&reader, clock_now() + 500 * MILLISECOND));
}
END_TEST

typedef struct {
    _Atomic uint64_t reads, torn, last_seq;
} Tally;

[[noreturn]] static void read_for_ever(Tally *tally, bool (*read)(Ring *, void *))
{
    Ring ring = open_ring(ring_open_reader);
    for (Frame frame;;) {
        if (ring_wait(&ring, clock_now() + 10 * MILLISECOND) && read(&ring, &frame)) {
            bool whole = frame.words[0] >> 16 == ring.cursor;
            for (int i = 0; i < WORDS; i++) {
                whole &= frame.words[i] == frame.words[0];
            }
            tally->torn += !whole;
            tally->reads++;
            tally->last_seq = ring.cursor;
        }
    }
}

/* Each life writes its own mark, so a slot that two lives half wrote shows as torn too. */
static void kill_a_writer(uint64_t life, Nanos lifetime)
{
    const pid_t pid = fork();
    if (pid == 0) {
        Ring ring = {0};
        if (ring_open_writer(&ring, &spec) != RING_OK) {
            _exit(1);
        }
        for (;;) {
            write_word(&ring, (ring_head(&ring) + 1) << 16 | life);
        }
    }
    clock_sleep(lifetime);
    int how = 0;
    kill(pid, SIGKILL);
    waitpid(pid, &how, 0);
    ck_assert_msg(WIFSIGNALED(how), "a writer could not take over from the last");
}

static bool left_half_written(const Ring *ring)
{
    const char *slots = (const char *)(ring->header + 1);
    const size_t next = (ring_head(ring) + 1) % SLOTS;
    return ((const RingSlot *)(slots + next * ring_slot_size(sizeof(Frame))))->seq == 0;
}

START_TEST(killed_writers_tear_no_frame_and_strand_no_reader)
{
    Ring writer = open_ring(ring_open_writer);
    ring_close(&writer);
    const Ring watcher = open_ring(ring_open_reader);
    Tally *tallies = mmap(NULL, READERS * sizeof(Tally), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t readers[READERS];
    for (int i = 0; i < READERS; i++) {
        if ((readers[i] = fork()) == 0) {
            read_for_ever(&tallies[i], i ? ring_read_next : ring_read_newest);
        }
    }
    Random random = {1};
    int mid_write = 0;
    for (uint64_t life = 0; life < KILLS; life++) {
        kill_a_writer(life, nanos(random_between(&random, 0, 0.002f)));
        mid_write += ring_head(&watcher) > SLOTS && left_half_written(&watcher);
    }
    writer = open_ring(ring_open_writer);
    write_word(&writer, (ring_head(&writer) + 1) << 16);
    for (int i = 0; i < READERS; i++) {
        for (int wait = 0; wait < 5000 && tallies[i].last_seq != ring_head(&writer); wait++) {
            clock_sleep(MILLISECOND);
        }
        kill(readers[i], SIGKILL);
        ck_assert_uint_eq(tallies[i].last_seq, ring_head(&writer));
        ck_assert_uint_eq(tallies[i].torn, 0);
        ck_assert_uint_gt(tallies[i].reads, KILLS);
    }
    ck_assert_msg(mid_write > 10, "only %d kills fell inside a write", mid_write);
}
END_TEST

START_TEST(a_kill_during_creation_leaves_a_whole_ring_or_none)
{
    Random random = {2};
    for (uint64_t life = 0; life < 300; life++) {
        unlink(spec.path);
        kill_a_writer(life, nanos(random_between(&random, 0, 0.0004f)));
        Ring ring = {0};
        const RingStatus status = ring_open_reader(&ring, &spec);
        ck_assert(status == RING_OK || status == RING_ABSENT);
        ring_close(&ring);
    }
}
END_TEST

START_TEST(channels_work_in_any_order_and_survive_removal)
{
    const RingName name = {instance, RING_STOP, NULL};
    Reader reader;
    Writer writer;
    StopFrame frame = {.stopped = true};
    reader_open(&reader, name);
    ck_assert(!reader_newest(&reader, &frame));
    ck_assert(writer_open(&writer, name, 0, &error));
    writer_publish(&writer, &frame);
    writer_publish(&writer, &frame);
    ck_assert(reader_newest(&reader, &frame));
    ck_assert_uint_eq(frame.stamp.seq, 2);

    instance_remove(instance);
    ck_assert(writer_mend(&writer, &error));
    ck_assert(!reader_wait(&reader, clock_now()));
    frame = (StopFrame){0};
    ck_assert(reader_newest(&reader, &frame));
    ck_assert(frame.stopped);

    instance_remove(instance);
    Writer usurper;
    ck_assert(writer_open(&usurper, name, 0, &error));
    ck_assert(!writer_mend(&writer, &error));
    assert_contains(error.text, "already has a writer");
}
END_TEST

START_TEST(channels_refuse_nonsense_and_name_a_foreign_ring)
{
    const RingName name = {instance, RING_INTENT, "test"};
    Reader reader;
    Writer writer;
    ck_assert(writer_open(&writer, name, 0, &error));
    reader_open(&reader, name);
    IntentFrame sent = {.robots[3] = {.present = true, .target = {NAN, 0}}};
    IntentFrame got = {.world_seq = 5};
    writer_publish(&writer, &sent);
    ck_assert(!reader_newest(&reader, &got));
    ck_assert_uint_eq(got.world_seq, 5);
    ck_assert_uint_eq(reader.bad_frames, 1);

    writer.ring.header->layout++;
    reader_open(&reader, name);
    ck_assert(!reader_check(&reader, &error));
    assert_contains(error.text, "intent@test holds another frame layout");
}
END_TEST

/* Reads the frame back in place, and returns whether that could be done. */
static bool gets_through(RingId id, void *frame)
{
    const RingName name = {instance, id, NULL};
    Writer writer;
    ck_assert(writer_open(&writer, name, 0, &error));
    writer_publish(&writer, frame);
    const bool recalled = writer_recall(&writer, frame);
    writer_close(&writer);
    ck_assert(channel_peek(name, frame) == recalled);
    return recalled;
}

START_TEST(no_stage_is_given_a_wild_index_or_a_frame_that_never_ages)
{
    static ParamsFrame settings;
    settings.params = params_defaults();
    ck_assert(gets_through(RING_PARAMS, &settings));
    settings.params.onboard.robot = MAX_ROBOTS;
    ck_assert(!gets_through(RING_PARAMS, &settings));
    ck_assert(!gets_through(RING_DETECTIONS,
                            &(DetectionsFrame){.robots_count = 1, .robots[0].id = MAX_ROBOTS}));
    ck_assert(!gets_through(RING_WORLD, &(WorldFrame){.game.last_touch.robot = 40}));
    ck_assert(
        !gets_through(RING_REFEREE, &(RefereeFrame){.stamp.now_ns = clock_now() + 3600 * SECOND}));
    CommandsFrame commands = {.robots[2].kicker.speed = NAN, .feedback[2].loss = 0.5f};
    ck_assert(gets_through(RING_COMMANDS, &commands));
    ck_assert(commands.robots[2].kicker.speed == 0 && commands.feedback[2].loss == 0.5f);
    WorldFrame world = {.senses.pings[3].to.x = NAN};
    ck_assert(gets_through(RING_WORLD, &world));
    ck_assert(world.senses.pings[3].to.x == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, readers_take_the_newest_or_every_frame);
    tcase_add_test(tests, a_ring_has_one_writer_and_outlives_it);
    tcase_add_test(tests, another_layout_is_refused_and_then_replaced);
    tcase_add_test(tests, mode_and_owner_do_not_depend_on_the_maker);
    tcase_add_test(tests, a_write_wakes_another_process);
    tcase_add_test(tests, a_frame_whose_wake_was_lost_is_found_at_the_time_out);
    tcase_add_test(tests, killed_writers_tear_no_frame_and_strand_no_reader);
    tcase_add_test(tests, a_kill_during_creation_leaves_a_whole_ring_or_none);
    tcase_add_test(tests, channels_work_in_any_order_and_survive_removal);
    tcase_add_test(tests, channels_refuse_nonsense_and_name_a_foreign_ring);
    tcase_add_test(tests, no_stage_is_given_a_wild_index_or_a_frame_that_never_ages);
}

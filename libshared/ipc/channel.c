#include "libshared/ipc/channel.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/ipc/soundness.h"

#include <errno.h>
#include <string.h>

/* How often a process that waits for a file or a lock looks again. */
#define RETRY MILLISECOND
#define POST_PATIENCE (500 * MILLISECOND)

const RingInfo RINGS[RING_COUNT] = {
#define RING(id, name, frame, slots, doc) [id] = {name, type_of_##frame, slots, doc},
#include "schemas/rings.def"
#undef RING
};

static InstancePath path_of(RingName name)
{
    char file[RING_PATH_MAX];
    TEXT_SET(file, "%s%s%s", RINGS[name.id].name, name.who ? "@" : "", name.who ? name.who : "");
    return instance_path(name.instance, file);
}

static RingSpec spec_of(RingName name)
{
    const Type *type = RINGS[name.id].type();
    RingSpec spec = {.layout = type_layout(type),
                     .frame_size = (uint32_t)type->size,
                     .slots = RINGS[name.id].slots};
    TEXT_SET(spec.path, "%s", path_of(name).text);
    return spec;
}

bool channel_has_writer(RingName name)
{
    return ring_has_writer(path_of(name).text);
}

static bool explain(RingStatus status, const char *path, Error *error)
{
    switch (status) {
    case RING_BUSY:
        return FAIL(error, "%s already has a writer: stop that process, or use another --instance",
                    path);
    case RING_FOREIGN:
        return FAIL(error,
                    "%s holds another frame layout than this program was built for: run "
                    "programs from one build, and restart them all after an upgrade",
                    path);
    case RING_FAILED:
        return FAIL(error, "cannot open %s: %s%s", path, strerror(errno),
                    errno == EACCES ? ". Join its group, or use another --instance" : "");
    default:
        return true;
    }
}

static bool attach(Reader *reader)
{
    if (!reader->ring.header) {
        reader->status = ring_open_reader(&reader->ring, &reader->spec);
    }
    return reader->status == RING_OK;
}

void reader_open(Reader *reader, RingName name)
{
    *reader = (Reader){.spec = spec_of(name), .id = name.id, .type = RINGS[name.id].type()};
    if (attach(reader) && ring_head(&reader->ring) > 0) {
        reader->ring.cursor = ring_head(&reader->ring) - 1;
    }
}

void reader_close(Reader *reader)
{
    ring_close(&reader->ring);
    reader->status = RING_ABSENT;
}

void reader_rewind(Reader *reader, uint64_t frames)
{
    reader->ring.cursor -= frames < reader->ring.cursor ? frames : reader->ring.cursor;
}

void reader_mend(Reader *reader)
{
    if (reader->ring.header && ring_is_stranded(&reader->ring)) {
        reader_close(reader);
    }
}

/* One stamped in the future is refused too, since it would never grow stale. */
static bool copy_if_sound(RingId id, const AnyFrame *found, void *frame)
{
    if (found->stamp.now_ns < 0 || found->stamp.now_ns > clock_now() + SECOND ||
        frame_flaw(id, found)) {
        return false;
    }
    memcpy(frame, found, RINGS[id].type()->size);
    frame_clean_empty_slots(id, frame);
    return true;
}

static bool take(Reader *reader, bool (*read)(Ring *, void *), void *frame)
{
    if (!attach(reader)) {
        return false;
    }
    AnyFrame copy;
    /* Bounded, so that a writer that spews nonsense cannot keep its reader here. */
    for (uint32_t i = 0; i < reader->spec.slots && read(&reader->ring, &copy); i++) {
        if (copy_if_sound(reader->id, &copy, frame)) {
            return true;
        }
        reader->bad_frames++;
    }
    return false;
}

bool reader_newest(Reader *reader, void *frame)
{
    return take(reader, ring_read_newest, frame);
}

bool reader_next(Reader *reader, void *frame)
{
    return take(reader, ring_read_next, frame);
}

bool reader_wait(Reader *reader, Nanos deadline)
{
    if (!attach(reader)) {
        clock_sleep_until(earlier(deadline, clock_now() + RETRY));
        return false;
    }
    if (ring_wait(&reader->ring, deadline)) {
        return true;
    }
    reader_mend(reader);
    return false;
}

bool reader_check(const Reader *reader, Error *error)
{
    if (reader->status == RING_OK || reader->status == RING_ABSENT) {
        return true;
    }
    Ring again = {0};
    const bool usable = explain(ring_open_reader(&again, &reader->spec), reader->spec.path, error);
    ring_close(&again);
    return usable;
}

bool channel_peek(RingName name, void *frame)
{
    Reader reader;
    reader_open(&reader, name);
    const bool found = reader_newest(&reader, frame);
    reader_close(&reader);
    return found;
}

static bool become_writer(Writer *writer, Nanos patience, Error *error)
{
    if (!instance_create(writer->instance, error)) {
        return false;
    }
    const Nanos give_up = clock_now() + patience;
    Ring ring = {0};
    RingStatus status = ring_open_writer(&ring, &writer->spec);
    while (status == RING_BUSY && clock_now() < give_up) {
        clock_sleep(RETRY);
        status = ring_open_writer(&ring, &writer->spec);
    }
    if (status == RING_OK) {
        ring_close(&writer->ring);
        writer->ring = ring;
    }
    return explain(status, writer->spec.path, error);
}

bool writer_open(Writer *writer, RingName name, Nanos patience, Error *error)
{
    *writer = (Writer){.spec = spec_of(name), .id = name.id};
    TEXT_SET(writer->instance, "%s", name.instance);
    return become_writer(writer, patience, error);
}

void writer_close(Writer *writer)
{
    ring_close(&writer->ring);
}

bool writer_recall(const Writer *writer, void *frame)
{
    Ring ring = writer->ring;
    AnyFrame copy;
    return ring_read_newest(&ring, &copy) && copy_if_sound(writer->id, &copy, frame);
}

void writer_publish(Writer *writer, void *frame)
{
    ((Stamp *)frame)->seq = ring_head(&writer->ring) + 1;
    ring_write(&writer->ring, frame);
}

void writer_publish_quietly(Writer *writer, void *frame)
{
    ((Stamp *)frame)->seq = ring_head(&writer->ring) + 1;
    ring_write_quietly(&writer->ring, frame);
}

bool writer_mend(Writer *writer, Error *error)
{
    if (!ring_is_stranded(&writer->ring)) {
        return true;
    }
    AnyFrame last;
    const bool carried = writer_recall(writer, &last);
    if (!become_writer(writer, 0, error)) {
        return false;
    }
    if (carried) {
        writer_publish(writer, &last);
    }
    return true;
}

bool channel_post(RingName name, void *frame, Error *error)
{
    Writer writer;
    if (!writer_open(&writer, name, POST_PATIENCE, error)) {
        return false;
    }
    *(Stamp *)frame = (Stamp){.now_ns = clock_now()};
    writer_publish(&writer, frame);
    writer_close(&writer);
    return true;
}

/* Rings by name, carrying checked frames, that mend themselves when a file comes or goes. */
#pragma once

#include "libshared/ipc/instance.h"
#include "libshared/schema/schema.h"

typedef enum {
#define RING(id, name, frame, slots, doc) id,
#include "schemas/rings.def"
#undef RING
    RING_COUNT
} RingId;

typedef struct {
    const char *name;
    TypeGetter type;
    uint32_t slots;
    const char *doc;
} RingInfo;

extern const RingInfo RINGS[RING_COUNT];

/* Room for a frame of any ring. */
typedef union {
    Stamp stamp;
#define RING(id, name, frame, slots, doc) frame as_##frame;
#include "schemas/rings.def"
#undef RING
} AnyFrame;

/* Which ring: `who` is NULL, except for the rings named NAME@WHO. */
typedef struct {
    const char *instance;
    RingId id;
    const char *who;
} RingName;

typedef struct {
    Ring ring;
    RingSpec spec;
    RingId id;
    const Type *type;
    RingStatus status;
    uint32_t bad_frames;
} Reader;

typedef struct {
    Ring ring;
    RingSpec spec;
    RingId id;
    Name instance;
} Writer;

/* Whether a living process writes this ring. */
bool channel_has_writer(RingName name);

/* The ring need not exist yet. reader_next starts at the newest frame that it holds now. */
void reader_open(Reader *reader, RingName name);
void reader_close(Reader *reader);

/* Makes reader_next start up to this many frames earlier. */
void reader_rewind(Reader *reader, uint64_t frames);

/* Each returns whether it stored an unread, sound frame; `frame` is untouched if not. */
bool reader_newest(Reader *reader, void *frame);
bool reader_next(Reader *reader, void *frame);

/* Sleeps until the deadline at most, and returns whether there is an unread frame. */
bool reader_wait(Reader *reader, Nanos deadline);

/* Lets go of a file that has been removed or replaced. A wait that times out does this itself. */
void reader_mend(Reader *reader);

/* Fails, with the reason, if the ring exists and cannot be read. */
bool reader_check(const Reader *reader, Error *error);

/* Reads the newest frame of a ring once. */
bool channel_peek(RingName name, void *frame);

/* Waits up to `patience` for another writer to finish. */
bool writer_open(Writer *writer, RingName name, Nanos patience, Error *error);
void writer_close(Writer *writer);

/* Reads the newest frame, whichever writer left it. */
bool writer_recall(const Writer *writer, void *frame);

/* Numbers the frame in its stamp, and writes it. */
void writer_publish(Writer *writer, void *frame);

/* The same, without waking anyone. */
void writer_publish_quietly(Writer *writer, void *frame);

/* Opens the ring again if its file has been removed. Fails if another writer got there first. */
bool writer_mend(Writer *writer, Error *error);

/* Publishes one frame, stamped now, to a ring that has no standing writer. */
bool channel_post(RingName name, void *frame, Error *error);

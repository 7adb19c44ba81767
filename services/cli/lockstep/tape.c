#include "services/cli/lockstep/tape.h"

#include "libshared/recording/format.h"

#include <stdlib.h>

void tape_begin(Tape *tape, int fd, const char *instance, Nanos start)
{
    *tape = (Tape){fd, {.start_ns = start, .end_ns = start}};
    recording_write_head(fd, instance, start, &tape->trouble);
}

void tape_add(Tape *tape, const char *title, const void *frame)
{
    chunk_add(&tape->chunk, title, frame, RINGS[ring_of_title(title)].type()->size);
}

void tape_add_tracking(Tape *tape, const Tracking *tracking, Renewed renewed)
{
    if (renewed.detections) {
        tape_add(tape, "detections", &tracking->detections);
    }
    if (renewed.geometry) {
        tape_add(tape, "geometry", &tracking->vision.geometry);
    }
    if (renewed.referee) {
        tape_add(tape, "referee", &tracking->referee.frame);
    }
    if (renewed.observation) {
        tape_add(tape, "observations", &tracking->observation);
    }
    if (renewed.chart) {
        tape_add(tape, "chart", &tracking->chart);
    }
    if (renewed.world) {
        tape_add(tape, "world", &tracking->frame);
    }
}

static void write_chunk(Tape *tape)
{
    size_t size = 0;
    uint8_t *bytes = chunk_pack(&tape->chunk, &size);
    if (!tape->trouble.text[0]) {
        recording_write_block(tape->fd, tape->chunk.start_ns, tape->chunk.end_ns, bytes, size,
                              &tape->trouble);
    }
    free(bytes);
    chunk_turn(&tape->chunk);
}

bool tape_advance(Tape *tape, Nanos now)
{
    tape->chunk.end_ns = now;
    const bool full = now - tape->chunk.start_ns >= CHUNK_SPAN;
    if (full) {
        write_chunk(tape);
    }
    return full;
}

bool tape_end(Tape *tape, Error *error)
{
    write_chunk(tape);
    chunk_free(&tape->chunk);
    *error = tape->trouble;
    return !tape->trouble.text[0];
}

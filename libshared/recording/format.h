/* A recording's file. docs/recordings.md describes it. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/recording/chunk.h"

#define RECORDING_MAGIC "DUGOUT_RECORDING"
#define RECORDING_SUFFIX ".dugout"

constexpr int RECORDING_VERSION = 1;

#define CHUNK_SPAN (750 * MILLISECOND)

typedef struct {
    [[gnu::nonstring]] char magic[sizeof RECORDING_MAGIC - 1];
    uint32_t version;
    uint32_t reserved;
} RecordingHeader;

/* Each is followed by one zstd frame, which has a checksum of its own. The first block holds JSON
 * that describes the frames, and each later one a chunk. */
typedef struct {
    Nanos start_ns, end_ns;
    uint32_t size;
    /* CRC-32 of the members above. */
    uint32_t check;
} BlockHeader;

uint32_t block_check(const BlockHeader *header);

/* Each writes at the descriptor's end. `start` is when the recording begins. */
bool recording_write_head(int fd, const char *instance, Nanos start, Error *error);
bool recording_write_block(int fd, Nanos start, Nanos end, const void *bytes, size_t size,
                           Error *error);

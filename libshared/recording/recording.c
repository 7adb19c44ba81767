#include "libshared/recording/recording.h"

#include "libshared/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

/* Times beyond this would overflow when subtracted. */
#define LATEST (INT64_MAX / 4)

/* Ten times today's. */
constexpr int MAX_DESCRIPTION_BYTES = 1 << 20;

static bool is_plain_file(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

static bool read_header(int fd, RecordingHeader *header)
{
    return pread(fd, header, sizeof *header, 0) == sizeof *header &&
           memcmp(header->magic, RECORDING_MAGIC, sizeof header->magic) == 0;
}

bool recording_is_one(const char *path)
{
    RecordingHeader header;
    const int fd = is_plain_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const bool found = fd >= 0 && read_header(fd, &header);
    if (fd >= 0) {
        close(fd);
    }
    return found;
}

static bool read_block(int fd, off_t offset, off_t file_size, Block *block)
{
    const BlockHeader *header = &block->header;
    block->offset = offset + (off_t)sizeof *header;
    return pread(fd, &block->header, sizeof *header, offset) == sizeof *header &&
           header->check == block_check(header) && header->size > 0 &&
           header->size <= MAX_CHUNK_BYTES && block->offset + header->size <= file_size &&
           header->start_ns >= 0 && header->end_ns >= header->start_ns && header->end_ns < LATEST;
}

/* The block's contents, with a zero after them, which the caller frees; NULL if damaged. */
static uint8_t *inflate_block(int fd, const Block *block, size_t limit, size_t *size)
{
    const size_t packed_size = block->header.size;
    uint8_t *packed = memory_resize(NULL, packed_size);
    uint8_t *bytes = NULL;
    if (pread(fd, packed, packed_size, block->offset) == (ssize_t)packed_size &&
        (*size = ZSTD_getFrameContentSize(packed, packed_size)) <= limit) {
        bytes = memory_resize(NULL, *size + 1);
        bytes[*size] = 0;
        if (ZSTD_decompress(bytes, *size, packed, packed_size) != *size) {
            free(bytes);
            bytes = NULL;
        }
    }
    free(packed);
    return bytes;
}

static double seconds_into(const Recording *recording, Nanos time)
{
    return (double)(time - recording->start_ns) / SECOND;
}

/* The next sound block at or after the offset. Past damage, that is found by zstd's magic number.
 */
static bool find_block(int fd, off_t offset, off_t file_size, Block *block)
{
    if (read_block(fd, offset, file_size, block)) {
        return true;
    }
    const uint32_t magic = ZSTD_MAGICNUMBER;
    uint8_t bytes[4096];
    for (ssize_t size = 0;
         (size = pread(fd, bytes, sizeof bytes, offset + (off_t)sizeof(BlockHeader))) >= 4;
         offset += size - 3) {
        for (ssize_t at = 0; at + 4 <= size; at++) {
            if (memcmp(bytes + at, &magic, 4) == 0 &&
                read_block(fd, offset + at, file_size, block)) {
                return true;
            }
        }
    }
    return false;
}

static void note_damage(Recording *recording, Nanos time)
{
    error_set(&recording->damage, "%s is damaged at %.1f s; the rest is good", recording->path,
              seconds_into(recording, time));
}

static bool read_index(Recording *recording, Error *error)
{
    const off_t file_size = lseek(recording->fd, 0, SEEK_END);
    Block block;
    size_t size = 0;
    uint8_t *text = read_block(recording->fd, sizeof(RecordingHeader), file_size, &block)
                        ? inflate_block(recording->fd, &block, MAX_DESCRIPTION_BYTES, &size)
                        : NULL;
    recording->stored = cJSON_Parse((const char *)text);
    free(text);
    if (!recording->stored) {
        return FAIL(error, "its description is damaged or cut off");
    }
    recording->start_ns = recording->end_ns = block.header.start_ns;
    off_t offset = block.offset + block.header.size;
    for (size_t room = 0; find_block(recording->fd, offset, file_size, &block);) {
        if (block.offset != offset + (off_t)sizeof(BlockHeader)) {
            note_damage(recording, recording->end_ns);
        }
        if (recording->chunk_count == room) {
            room = 2 * room + 1024;
            recording->chunks = memory_resize(recording->chunks, room * sizeof(Block));
        }
        recording->chunks[recording->chunk_count++] = block;
        recording->end_ns = later(recording->end_ns, block.header.end_ns);
        offset = block.offset + block.header.size;
    }
    if (offset != file_size) {
        error_set(&recording->damage, "%s is cut off after %.1f s; everything before that is good",
                  recording->path, seconds_into(recording, recording->end_ns));
    }
    return recording->chunk_count > 0 || FAIL(error, "it ends before its first frames");
}

bool recording_open(Recording *recording, const char *path, Error *error)
{
    memset(recording, 0, sizeof *recording);
    recording->path = path;
    recording->fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    RecordingHeader header;
    if (recording->fd < 0) {
        return FAIL(error, "%s: %s", path, strerror(errno));
    }
    if (!is_plain_file(path)) {
        error_set(error, "a recording must be a plain file, not a pipe or a folder");
    } else if (!read_header(recording->fd, &header)) {
        error_set(error, "not a Dugout recording");
    } else if (header.version > RECORDING_VERSION) {
        error_set(error, "a recording of version %u, and this Dugout reads up to %d: upgrade it",
                  header.version, RECORDING_VERSION);
    } else if (read_index(recording, error)) {
        recording->current = schema_describe();
        return true;
    }
    recording_close(recording);
    return FAIL(error, "%s: %s", path, error->text);
}

void recording_close(Recording *recording)
{
    for (RingId id = 0; id < RING_COUNT; id++) {
        migration_free(&recording->migrations[id]);
    }
    cJSON_Delete(recording->stored);
    cJSON_Delete(recording->current);
    free(recording->chunks);
    close(recording->fd);
}

static bool lose_chunk(Recording *recording, Chunk *chunk)
{
    chunk_free(chunk);
    note_damage(recording, chunk->start_ns);
    return false;
}

bool recording_load_raw(Recording *recording, size_t index, Chunk *chunk)
{
    const Block *block = &recording->chunks[index];
    size_t size = 0;
    uint8_t *bytes = inflate_block(recording->fd, block, MAX_CHUNK_BYTES, &size);
    const bool whole = bytes && chunk_unpack(chunk, bytes, size, recording->only);
    free(bytes);
    chunk->start_ns = block->header.start_ns;
    chunk->end_ns = block->header.end_ns;
    return whole || lose_chunk(recording, chunk);
}

static bool bring_up_to_date(Recording *recording, RingId ring, Reel *reel)
{
    Migration *migration = &recording->migrations[ring];
    Error error;
    if (!migration->sources) {
        migration_free(migration);
        migration_prepare(migration, recording->stored, recording->current, ring, &error);
    }
    bool sound = migration->sources && migration_apply(migration, reel);
    for (uint32_t i = 0; sound && i < reel->header.count; i++) {
        sound = !record_flaw(RINGS[ring].type(), reel_frame(reel, i));
    }
    return sound;
}

bool recording_load(Recording *recording, size_t index, Chunk *chunk)
{
    if (!recording_load_raw(recording, index, chunk)) {
        return false;
    }
    /* In this version's frames, which may be larger than the stored ones. */
    size_t size = 0;
    for (size_t i = chunk->count; i-- > 0;) {
        Reel *reel = &chunk->reels[i];
        const RingId ring = ring_of_title(reel->header.title);
        if (ring == RING_COUNT) {
            free(reel->frames);
            *reel = chunk->reels[--chunk->count];
            continue;
        }
        size += reel->header.count * RINGS[ring].type()->size;
        if (size > MAX_CHUNK_BYTES || !bring_up_to_date(recording, ring, reel)) {
            return lose_chunk(recording, chunk);
        }
    }
    return true;
}

size_t recording_find(const Recording *recording, Nanos time)
{
    size_t low = 0;
    for (size_t high = recording->chunk_count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (recording->chunks[middle].header.end_ns < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

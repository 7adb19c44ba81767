#include "libshared/recording/format.h"

#include "libshared/base/clock.h"
#include "libshared/base/memory.h"
#include "libshared/schema/describe.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

constexpr int COMPRESSION_LEVEL = 2;

uint32_t block_check(const BlockHeader *header)
{
    return (uint32_t)crc32(0, (const Bytef *)header, offsetof(BlockHeader, check));
}

static bool write_all(int fd, const void *bytes, size_t size, Error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(fd, (const char *)bytes + done, size - done);
        if (written < 0) {
            return FAIL(error, "%s", strerror(errno));
        }
        done += (size_t)written;
    }
    return true;
}

bool recording_write_block(int fd, Nanos start, Nanos end, const void *bytes, size_t size,
                           Error *error)
{
    const size_t room = ZSTD_compressBound(size);
    BlockHeader *block = memory_resize(NULL, sizeof *block + room);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, true);
    const size_t packed = ZSTD_compress2(context, block + 1, room, bytes, size);
    ZSTD_freeCCtx(context);
    *block = (BlockHeader){start, end, (uint32_t)packed};
    block->check = block_check(block);
    const bool written = ZSTD_isError(packed) ? FAIL(error, "%s", ZSTD_getErrorName(packed))
                                              : write_all(fd, block, sizeof *block + packed, error);
    free(block);
    return written;
}

bool recording_write_head(int fd, const char *instance, Nanos start, Error *error)
{
    RecordingHeader header = {.version = RECORDING_VERSION};
    memcpy(header.magic, RECORDING_MAGIC, sizeof header.magic);
    cJSON *json = schema_describe();
    cJSON_AddStringToObject(json, "dugout", DUGOUT_VERSION);
    cJSON_AddStringToObject(json, "instance", instance);
    cJSON_AddNumberToObject(json, "started_unix_s", (double)clock_unix() / SECOND);
    char *text = cJSON_PrintUnformatted(json);
    const bool written = write_all(fd, &header, sizeof header, error) &&
                         recording_write_block(fd, start, start, text, strlen(text), error);
    cJSON_free(text);
    cJSON_Delete(json);
    return written;
}

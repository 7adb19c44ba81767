#include "tests/support/log_file.h"

#include "libshared/config/params.h"
#include "services/simulator/simulator.h"
#include "tests/support/program.h"

#include <assert.h>
#include <endian.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_record(gzFile file, uint32_t type, const Packet *packet)
{
    const uint64_t time = htobe64((uint64_t)packet->arrival_ns);
    const uint32_t type_and_size[] = {htobe32(type), htobe32((uint32_t)packet->size)};
    gzwrite(file, &time, sizeof time);
    gzwrite(file, type_and_size, sizeof type_and_size);
    gzwrite(file, packet->bytes, (unsigned)packet->size);
}

const char *simulated_log(float duration_s, bool gzipped, bool cut)
{
    static Simulator simulator;
    static Packet packet;
    const char *path = scratch_text("");
    const Params params = params_defaults();
    gzFile file = gzopen(path, gzipped ? "wb" : "wbT");
    gzwrite(file, "SSL_LOG_FILE\0\0\0\1", 16);
    simulator_start(&simulator, &params.simulator, 1000 * SECOND);
    const Nanos end = simulator.pitch.now + nanos(duration_s);
    for (RecordType type; simulator_next(&simulator, &params.simulator, end, &packet, &type);) {
        write_record(file, 1002, &packet);
        write_record(file, type, &packet);
    }
    gzclose(file);
    struct stat written;
    const bool done =
        stat(path, &written) == 0 && truncate(path, written.st_size - (cut ? 30 : 0)) == 0;
    assert(done);
    return path;
}

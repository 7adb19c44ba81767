#include "services/recorder/disk.h"

#include "libshared/base/text.h"
#include "libshared/league/game_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Half a minute of chunks. */
constexpr int MOST_WAITING = 40;
constexpr int MOST_NAME_TRIES = 1000;

static bool has_room(const char *folder, float keep_free_gb, Error *error)
{
    return disk_free_gb(folder) > (double)keep_free_gb ||
           FAIL(error,
                "under %g GB (recorder.keep_free_gb) is free in %s: move some recordings away",
                (double)keep_free_gb, folder);
}

static bool write_batch(Disk *disk, const Batch *batch, Error *error)
{
    if (!has_room(disk->folder.text, batch->keep_free_gb, error) ||
        !recording_write_block(disk->recording_fd, batch->start_ns, batch->end_ns, batch->chunk,
                               batch->chunk_size, error)) {
        return false;
    }
    gzwrite(disk->log, batch->log, (unsigned)batch->log_size);
    /* On the disk now, so that a power cut loses only what comes after. */
    return (gzflush(disk->log, Z_SYNC_FLUSH) == Z_OK && fdatasync(disk->recording_fd) == 0 &&
            fdatasync(disk->log_fd) == 0) ||
           FAIL(error, "%s", strerror(errno));
}

static void *write_batches(void *context)
{
    Disk *disk = context;
    for (Batch batch; read(disk->queue[0], &batch, sizeof batch) == sizeof batch; disk->waiting--) {
        if (!disk->failed && !write_batch(disk, &batch, &disk->trouble)) {
            disk->failed = true;
        }
        free(batch.chunk);
        free(batch.log);
    }
    return NULL;
}

static void make_folders(FolderPath folder)
{
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder.text, 0777);
        *slash = '/';
    }
    mkdir(folder.text, 0777);
}

static int create(const Disk *disk, const char *suffix)
{
    FolderPath path;
    TEXT_SET(path.text, "%s%s", disk->stem.text, suffix);
    return open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static bool create_files(Disk *disk, Error *error)
{
    char date[32];
    struct tm local;
    strftime(date, sizeof date, "%Y-%m-%d_%H-%M-%S", localtime_r(&(time_t){time(NULL)}, &local));
    errno = EEXIST;
    for (int attempt = 1; disk->recording_fd < 0 && errno == EEXIST && attempt < MOST_NAME_TRIES;
         attempt++) {
        TEXT_SET(disk->stem.text, "%s/%s_%s", disk->folder.text, date, disk->instance);
        if (attempt > 1) {
            text_append(disk->stem.text, sizeof disk->stem.text, "_%d", attempt);
        }
        disk->recording_fd = create(disk, RECORDING_SUFFIX);
    }
    if (disk->recording_fd < 0 || (disk->log_fd = create(disk, ".log.gz")) < 0) {
        return FAIL(error, "cannot write in %s: %s", disk->folder.text, strerror(errno));
    }
    /* A file's name is durable only once its folder is. */
    const int folder = open(disk->folder.text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

bool disk_open(Disk *disk, const char *instance, const RecorderParams *params, Nanos start,
               Error *error)
{
    *disk = (Disk){instance, recordings_folder(params), .recording_fd = -1, .log_fd = -1};
    make_folders(disk->folder);
    if (!has_room(disk->folder.text, params->keep_free_gb, error) || !create_files(disk, error) ||
        !recording_write_head(disk->recording_fd, instance, start, error)) {
        close(disk->recording_fd);
        close(disk->log_fd);
        return false;
    }
    disk->log = gzdopen(disk->log_fd, "wb1");
    gzwrite(disk->log, GAME_LOG_HEAD, sizeof GAME_LOG_HEAD - 1);
    if (pipe2(disk->queue, O_CLOEXEC) != 0 ||
        pthread_create(&disk->thread, NULL, write_batches, disk) != 0) {
        abort();
    }
    return true;
}

bool disk_submit(Disk *disk, Batch batch)
{
    if (++disk->waiting <= MOST_WAITING &&
        write(disk->queue[1], &batch, sizeof batch) == sizeof batch) {
        return true;
    }
    disk->waiting--;
    free(batch.chunk);
    free(batch.log);
    return false;
}

void disk_close(Disk *disk)
{
    close(disk->queue[1]);
    pthread_join(disk->thread, NULL);
    close(disk->queue[0]);
    close(disk->recording_fd);
    gzclose(disk->log);
}

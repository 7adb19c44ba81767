/* Making, finding and locking a ring's file. */
#include "libshared/base/text.h"
#include "libshared/ipc/ring_layout.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int RING_MODE = 0664;
constexpr int OPEN_ATTEMPTS = 4;

/* An OFD lock, since a classic one vanishes when any descriptor of the file is closed. */
static bool take_lock(int fd)
{
    struct flock lock = {.l_type = F_WRLCK};
    return fcntl(fd, F_OFD_SETLK, &lock) == 0;
}

static int open_existing(const char *path, int access)
{
    return open(path, access | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

static void close_keeping_errno(int fd)
{
    const int cause = errno;
    close(fd);
    errno = cause;
}

static RingHeader header_for(const RingSpec *spec)
{
    return (RingHeader){.magic = RING_MAGIC,
                        .layout = spec->layout,
                        .frame_size = spec->frame_size,
                        .slots = spec->slots};
}

static bool file_matches(int fd, const RingSpec *spec)
{
    struct stat file;
    RingHeader header;
    return fstat(fd, &file) == 0 &&
           (size_t)file.st_size == ring_file_size(spec->frame_size, spec->slots) &&
           pread(fd, &header, sizeof header, 0) == sizeof header && header.magic == RING_MAGIC &&
           header.layout == spec->layout && header.frame_size == spec->frame_size &&
           header.slots == spec->slots;
}

/* Takes over the descriptor, whatever the result. */
static RingStatus map_file(Ring *ring, int fd, const RingSpec *spec, int protection)
{
    void *memory = mmap(NULL, ring_file_size(spec->frame_size, spec->slots), protection,
                        MAP_SHARED | MAP_POPULATE, fd, 0);
    if (memory == MAP_FAILED) {
        close_keeping_errno(fd);
        return RING_FAILED;
    }
    *ring =
        (Ring){.header = memory, .fd = fd, .frame_size = spec->frame_size, .slots = spec->slots};
    return RING_OK;
}

/* A complete, locked ring that has no name yet, so that a kill leaves nothing half made. */
static int make_unnamed(const RingSpec *spec)
{
    char path[RING_PATH_MAX];
    TEXT_SET(path, "%s", spec->path);
    const char *folder = dirname(path);
    struct stat owner;
    const int fd = stat(folder, &owner) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0) : -1;
    if (fd < 0) {
        return -1;
    }
    /* Allocated now, since a sparse file on a full tmpfs gives SIGBUS later. */
    errno = posix_fallocate(fd, 0, (off_t)ring_file_size(spec->frame_size, spec->slots));
    const RingHeader header = header_for(spec);
    const bool made = errno == 0 && pwrite(fd, &header, sizeof header, 0) == sizeof header &&
                      (geteuid() != 0 || fchown(fd, owner.st_uid, owner.st_gid) == 0) &&
                      fchmod(fd, RING_MODE) == 0 && take_lock(fd);
    if (!made) {
        close_keeping_errno(fd);
        return -1;
    }
    return fd;
}

static bool give_name(int fd, const char *path)
{
    char self[32];
    TEXT_SET(self, "/proc/self/fd/%d", fd);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Only the holder of the old file's lock gets here, so one spare name is enough. */
static bool put_in_place_of_old(int fd, const char *path)
{
    char spare[RING_PATH_MAX + 4];
    TEXT_SET(spare, "%s~", path);
    unlink(spare);
    return give_name(fd, spare) && rename(spare, path) == 0;
}

/* RING_ABSENT means that another process made the file first. */
static RingStatus create(Ring *ring, const RingSpec *spec, bool replace)
{
    const int fd = make_unnamed(spec);
    if (fd < 0) {
        return RING_FAILED;
    }
    if (!(replace ? put_in_place_of_old(fd, spec->path) : give_name(fd, spec->path))) {
        close_keeping_errno(fd);
        return errno == EEXIST ? RING_ABSENT : RING_FAILED;
    }
    return map_file(ring, fd, spec, PROT_READ | PROT_WRITE);
}

static bool is_unlinked(int fd)
{
    struct stat file;
    return fstat(fd, &file) != 0 || file.st_nlink == 0;
}

static RingStatus try_open_writer(Ring *ring, const RingSpec *spec)
{
    const int fd = open_existing(spec->path, O_RDWR);
    if (fd < 0) {
        return errno == ENOENT ? create(ring, spec, false) : RING_FAILED;
    }
    RingStatus status = RING_BUSY;
    if (take_lock(fd)) {
        if (is_unlinked(fd)) {
            status = RING_ABSENT;
        } else if (file_matches(fd, spec)) {
            return map_file(ring, fd, spec, PROT_READ | PROT_WRITE);
        } else {
            status = create(ring, spec, true);
        }
    }
    close_keeping_errno(fd);
    return status;
}

RingStatus ring_open_writer(Ring *ring, const RingSpec *spec)
{
    RingStatus status = RING_ABSENT;
    for (int attempt = 0; attempt < OPEN_ATTEMPTS && status == RING_ABSENT; attempt++) {
        status = try_open_writer(ring, spec);
    }
    return status == RING_ABSENT ? RING_BUSY : status;
}

RingStatus ring_open_reader(Ring *ring, const RingSpec *spec)
{
    const int fd = open_existing(spec->path, O_RDONLY);
    if (fd < 0) {
        return errno == ENOENT ? RING_ABSENT : RING_FAILED;
    }
    if (!file_matches(fd, spec)) {
        close(fd);
        return RING_FOREIGN;
    }
    return map_file(ring, fd, spec, PROT_READ);
}

void ring_close(Ring *ring)
{
    if (ring->header) {
        munmap(ring->header, ring_file_size(ring->frame_size, ring->slots));
        close(ring->fd);
    }
    *ring = (Ring){0};
}

bool ring_is_stranded(const Ring *ring)
{
    return is_unlinked(ring->fd);
}

bool ring_has_writer(const char *path)
{
    const int fd = open_existing(path, O_RDONLY);
    if (fd < 0) {
        return false;
    }
    struct flock probe = {.l_type = F_RDLCK};
    const bool locked = fcntl(fd, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK;
    close(fd);
    return locked;
}

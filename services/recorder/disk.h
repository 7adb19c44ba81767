/* The recorder's files, written by a thread of their own so that a slow disk loses no frames. */
#pragma once

#include "libshared/recording/format.h"
#include "libshared/recording/place.h"

#include <pthread.h>
#include <stdatomic.h>
#include <zlib.h>

/* One chunk for the recording, and the same span of the official game log. The disk frees both. */
typedef struct {
    Nanos start_ns, end_ns;
    uint8_t *chunk;
    char *log;
    size_t chunk_size, log_size;
    float keep_free_gb;
} Batch;

typedef struct {
    const char *instance;
    FolderPath folder;
    /* The files' path, less their suffixes. */
    FolderPath stem;
    int recording_fd, log_fd;
    gzFile log;
    int queue[2];
    pthread_t thread;
    atomic_int waiting;
    /* Once set, nothing more is written, and `trouble` says why. */
    atomic_bool failed;
    Error trouble;
} Disk;

/* Makes new files in the folder, never over old ones. */
bool disk_open(Disk *disk, const char *instance, const RecorderParams *params, Nanos start,
               Error *error);

/* Never waits. False if the disk is so far behind that the batch was dropped. */
bool disk_submit(Disk *disk, Batch batch);

/* Writes what is queued, and closes the files. */
void disk_close(Disk *disk);

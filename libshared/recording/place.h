#pragma once

#include "schemas/frames.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} FolderPath;

/* recorder.folder; or if that is empty, the unit's state folder or the user's. */
FolderPath recordings_folder(const RecorderParams *params);

/* Gigabytes free on the disk that holds this path, or would if it were made. */
double disk_free_gb(const char *path);

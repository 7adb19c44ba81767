#include "libshared/recording/place.h"

#include "libshared/base/text.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

FolderPath recordings_folder(const RecorderParams *params)
{
    const char *unit = getenv("DUGOUT_STATE");
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    FolderPath folder;
    if (params->folder[0] || unit) {
        TEXT_SET(folder.text, "%s", params->folder[0] ? params->folder : unit);
    } else if (state && *state) {
        TEXT_SET(folder.text, "%s/dugout", state);
    } else {
        TEXT_SET(folder.text, "%s/.local/state/dugout", home ? home : "");
    }
    return folder;
}

double disk_free_gb(const char *path)
{
    FolderPath copy;
    TEXT_SET(copy.text, "%s", path);
    struct statvfs disk = {0};
    for (char *part = copy.text; statvfs(part, &disk) != 0 && strlen(part) > 1;) {
        part = dirname(part);
    }
    return (double)disk.f_bavail * (double)disk.f_frsize / 1e9;
}

#include "services/cli/install.h"

#include "libshared/base/text.h"

#include <libgen.h>
#include <unistd.h>

InstallPath install_path(const char *folder, const char *file)
{
    char self[PATH_MAX] = "";
    const char *prefix =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? dirname(dirname(self)) : "/usr";
    InstallPath path;
    TEXT_SET(path.text, "%s/%s/%s", prefix, folder, file);
    return path;
}

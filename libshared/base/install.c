#include "libshared/base/install.h"

#include "libshared/base/text.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

InstallPath install_path(const char *folder, const char *file)
{
    char self[PATH_MAX] = "";
    char *prefix =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? dirname(dirname(self)) : self;
    /* A service is one folder deeper than the command. */
    char *last = strrchr(prefix, '/');
    if (last && text_equal(last, "/libexec")) {
        *last = '\0';
    }
    InstallPath path;
    TEXT_SET(path.text, "%s/%s/%s", prefix, folder, file);
    return path;
}

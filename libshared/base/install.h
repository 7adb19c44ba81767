/* Dugout's other files, found beside the running program, so that a build folder works as it is. */
#pragma once

#include <limits.h>

#define INSTALL_SERVICES "libexec/dugout"
#define INSTALL_DATA "share/dugout"
#define INSTALL_PYTHON "lib/python3"

typedef struct {
    char text[PATH_MAX];
} InstallPath;

InstallPath install_path(const char *folder, const char *file);

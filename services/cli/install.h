/* Dugout's other files, found beside the command itself, so that a build folder works as it is. */
#pragma once

#include <limits.h>

#define INSTALL_SERVICES "libexec/dugout"

typedef struct {
    char text[PATH_MAX];
} InstallPath;

InstallPath install_path(const char *folder, const char *file);

/* An instance is one team's stack: a name, and a folder of rings in shared memory. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/ipc/ring.h"
#include "schemas/frames.h"

#define DEFAULT_INSTANCE "main"
#define OPPONENT_SUFFIX ".opponent"

constexpr int MAX_NAME_LENGTH = 32;

typedef struct {
    char text[RING_PATH_MAX];
} InstancePath;

/* Names go into paths and unit names, so they are letters, digits, '_' and '-' only. */
bool name_check(const char *what, const char *name, Error *error);

/* An instance's name is a name, followed by OPPONENT_SUFFIX for its opponent in the simulator. */
bool instance_check(const char *instance, Error *error);

/* The path of a file in the instance's folder; of the folder itself for "". */
InstancePath instance_path(const char *instance, const char *file);

/* Makes the folder, if it is not there. */
bool instance_create(const char *instance, Error *error);

/* Removes the folder and everything in it. */
void instance_remove(const char *instance);

/* Lists, in order, the WHO of each ring named RING@WHO. Returns how many it stored. */
size_t instance_list(const char *instance, const char *ring, Name *who, size_t capacity);

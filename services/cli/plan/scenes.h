/* A file of planning scenes. docs/tools.md describes the format. */
#pragma once

#include "libshared/base/error.h"
#include "services/planner/search/course.h"

#include <cjson/cJSON.h>

typedef struct {
    cJSON *root;
    const cJSON *list;
    /* What every scene shares: walls, boxes and the robot. */
    Course common;
} Scenes;

/* Checks every scene, so that nothing is planned from a file that is wrong further on. */
bool scenes_open(Scenes *scenes, const char *path, Error *error);
void scenes_close(Scenes *scenes);

/* One of scenes->list, as a course with its obstacles at time zero. */
void scene_course(const Scenes *scenes, const cJSON *scene, Course *course);

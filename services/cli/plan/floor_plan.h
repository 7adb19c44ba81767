/* A Mapper3 map: walls, scanned points, forbidden places and goals. Lengths are in metres. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/config/text_file.h"
#include "libshared/math/vec2.h"

/* A scanned point is a wall with no length. */
typedef struct {
    Vec2 from, to;
} Wall;

typedef struct {
    Vec2 position;
    char name[64];
} Landmark;

enum {
    MAX_GOALS = 1000
};

typedef struct {
    Wall *walls;
    size_t wall_count, wall_room;
    /* The first RobotHome or Dock. */
    bool has_home;
    Landmark home;
    Landmark goals[MAX_GOALS];
    int goal_count;
} FloorPlan;

/* Reads the lines after the first. The caller frees `walls`, even on failure. */
bool floor_plan_read(FloorPlan *plan, Lines *lines, Error *error);

/* A Mapper3 map: walls, scanned points, forbidden places and goals. Lengths are in metres. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/config/text_file.h"
#include "libshared/math/box.h"
#include "schemas/frames.h"

constexpr int MAX_MAP_BYTES = 64 << 20;
constexpr int MAX_GOALS = 1000;

typedef struct {
    Vec2 position;
    float heading;
    char name[64];
} Cairn;

typedef struct {
    Wall *walls;
    size_t wall_count, wall_room;
    /* The first RobotHome or Dock. */
    bool has_home;
    Cairn home;
    Cairn goals[MAX_GOALS];
    int goal_count;
} FloorPlan;

/* Whether this first line, which may be NULL, is a Mapper3 map's. */
bool floor_plan_begins_with(const char *line);

/* Each fills a plan that is zero: from a file, or from the lines after its first. The caller frees
 * `walls`, even on failure. */
bool floor_plan_load(FloorPlan *plan, const char *path, Error *error);
bool floor_plan_read(FloorPlan *plan, Lines *lines, Error *error);

/* The least box that holds the walls. */
Box floor_plan_bounds(const FloorPlan *plan);

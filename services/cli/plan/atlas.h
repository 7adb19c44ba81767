/* A map as a grid, and the journeys to make on it. The robot is a point: walls are already grown.
 */
#pragma once

#include "libshared/base/error.h"
#include "services/cli/plan/floor_plan.h"
#include "services/planner/paths/quest.h"

constexpr int MAX_MAP_CELLS = 2050 * 2050;
constexpr int MAX_JOURNEYS = 100000;

typedef struct {
    Vec2 from, to;
    /* The scenario file's, or 0. */
    double optimal;
    char name[64];
} Journey;

typedef struct {
    Grid grid;
    /* A Moving AI grid is drawn with its first row at the top. */
    bool rows_descend;
    Limits limits;
    Journey *journeys;
    int journey_count;
    /* Scratch for a search of the grid, and for its path. */
    uint32_t *words;
    Vec2 *points;
} Atlas;

/* Reads a Moving AI map or scenario file, or a Mapper3 map, whose cells get this side. An error
 * names the line. The caller closes the atlas, even on failure. */
bool atlas_open(Atlas *atlas, const char *path, float side, Error *error);
void atlas_close(Atlas *atlas);

/* Makes room for a grid of so many cells inside its border, and clears it. */
bool atlas_size(Atlas *atlas, double width, double height, Error *error);

/* Makes the grid of a floor plan, for a robot of this radius. */
bool atlas_lay_out(Atlas *atlas, const FloorPlan *plan, float side, float radius, Error *error);

/* A search with its ends set. An end that is deep in a wall or off the map is NO_CELL. */
Quest atlas_quest(const Atlas *atlas, const Journey *journey);

/* The length of a shortest path on the grid, or INFINITY. */
float atlas_shortest(const Atlas *atlas, const Journey *journey);

/* The centre of a free cell. */
Vec2 atlas_draw_place(const Atlas *atlas, Random *random);

/* Replaces the journeys with random ones that can be made. */
void atlas_draw_journeys(Atlas *atlas, int count, Random *random);

/* A course with time taken out, for the planners that find whole paths. Each moving obstacle stands
 * where it will be when the robot could get to it. */
#pragma once

#include "services/planner/paths/grid.h"
#include "services/planner/search/course.h"

/* How far a robot may stray from its path, and so the room that a path leaves. */
#define TUBE 0.05f

typedef struct {
    Vec2 centre;
    /* The robot's centre is in contact within `contact`, and a path keeps `keep` away. */
    float contact, keep;
} Obstacle;

/* What a path keeps from each thing is cut to what its own ends keep. */
typedef struct {
    Obstacle obstacles[MAX_DISCS + MAX_ROBOTS];
    int count;
    /* These are where the robot's centre may not go, or must stay. */
    Box boxes[MAX_BOXES], room;
    int box_count;
    Corridor corridor;
    /* On a map there is nothing else. */
    const Grid *map;
} Terrain;

void terrain_of(Terrain *terrain, const Course *course);

bool terrain_is_clear(const Terrain *terrain, Vec2 from, Vec2 to);

/* How far a point is into a box, the corridor or the walls; 0 outside. */
float terrain_trespass(const Terrain *terrain, Vec2 point);

/* Lays the grid over the terrain, with cells of at least this side and no more than so many. */
void terrain_draw(const Terrain *terrain, Grid *grid, float side, size_t most_cells);

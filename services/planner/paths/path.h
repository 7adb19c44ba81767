/* A chain of straight lines, and the way from one to a drivable trajectory. */
#pragma once

#include "services/planner/paths/terrain.h"

typedef struct {
    Vec2 *points;
    int count;
} Path;

/* How far along its path a robot is. Zero is the start. */
typedef struct {
    int line;
    /* Along the path: to the start of that line, to the robot, and to where it is headed. */
    float passed, reached, carrot;
} Headway;

float path_length(Path path);

/* Takes out the corners that are not needed, and pulls the rest tight. The ends stay. */
void path_smooth(Path *path, const Terrain *terrain);

/* The point that is this far along the path, and not behind the robot's line. */
Vec2 path_point(Path path, const Headway *headway, float distance);

/* The quickest trajectory to the farthest point of the path that the robot can come to rest on
 * without straying more than `tube` from it. */
Trajectory path_follow(Path path, Headway *headway, Motion start, Limits limits, float tube);

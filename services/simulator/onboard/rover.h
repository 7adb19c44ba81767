/* A two-wheeled robot that finds its own way, with the walls and the other bodies round it. It is
 * an AmigoBot in how it moves and hears, with a league robot's dribbler and kicker at its front. */
#pragma once

#include "libshared/math/random.h"
#include "services/simulator/pitch.h"

/* Cameras and wheels report, and the next sonar fires, at this interval. */
#define REPORT_INTERVAL (40 * MILLISECOND)

typedef struct {
    bool present;
    Team team;
    OnboardParams params;
    RobotParams limits;
    bool in_rooms;
    MapFrame map;
    /* Its wheels' count, and their bias: of distance, of turn, and in radians a metre. */
    RobotState odometry;
    float stretch, overturn, veer;
    float pan;
    uint32_t next_sonar;
    Nanos report_ns;
    float travelled;
    /* Steps in which it touched a wall or another body, and the least gap from one so far. */
    uint32_t touches;
    float least_gap;
} Rover;

/* Empties the pitch but for the robot, which is at the itinerary's home. */
void rover_start(Rover *rover, Pitch *pitch, const ParamsFrame *settings, const MapFrame *map,
                 Random *random);

static inline Body *rover_body(const Rover *rover, Pitch *pitch)
{
    return &pitch->robots[rover->team][rover->params.robot];
}

/* From the edge of a body at this place to the nearest wall. */
float rover_wall_gap(const Rover *rover, Vec2 place);

/* Takes the place of pitch_step. Other bodies keep whatever velocity they are given. */
void rover_step(Rover *rover, Pitch *pitch, const SimulatorParams *params, Random *random);

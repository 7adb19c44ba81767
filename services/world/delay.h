/* Finds the delay from command to motion: the shift that best lines up where robots were told to
 * go with where they were seen to go. */
#pragma once

#include "services/world/in_flight.h"

constexpr int DELAYS_TRIED = 61;

typedef struct {
    Nanos time_ns;
    uint32_t camera;
    RobotSighting sighting;
} DelayMark;

/* Zero has seen nothing. */
typedef struct {
    DelayMark marks[MAX_ROBOTS];
    /* Sums of products of the moves: seen, and told at each delay. */
    double seen_seen, told_seen[DELAYS_TRIED], told_told[DELAYS_TRIED];
    uint32_t moves;
} DelayFit;

typedef struct {
    /* False until the robots have changed speed enough for one delay to stand out. */
    bool known;
    float delay_s;
    /* Speed reached over speed told, and the RMS miss of the velocity in m/s. */
    float gain, residual;
} Delay;

/* Takes in our robots, once the commands sent before the frame are in `sent`. */
void delay_watch(DelayFit *fit, const InFlight *sent, const DetectionsFrame *frame, Team team);

/* Halves the weight of all that has been seen. */
void delay_fade(DelayFit *fit);

Delay delay_solve(const DelayFit *fit);

/* Gathers what commands and camera frames show of the robots and the carpet. */
#pragma once

#include "services/world/delay.h"
#include "services/world/world.h"

constexpr int MOST_KEPT = 256;

/* The last MOST_KEPT measurements of one thing. */
typedef struct {
    uint32_t count;
    float values[MOST_KEPT];
} Measurements;

/* Zero, with settings and geometry kept up to date, is a fresh start. */
typedef struct {
    ParamsFrame settings;
    GeometryFrame geometry;
    World world;
    DelayFit delay;
    /* What the kick being followed was told on the air; 0 unless it is ours, flat, and from rest.
     */
    float told_speed;
    Measurements slide, roll, fraction, kick_gains[MAX_ROBOTS];
} Calibration;

/* Give it commands and detections in the order of their times. */
void calibration_take_commands(Calibration *calibration, const CommandsFrame *commands);
void calibration_take_detections(Calibration *calibration, const DetectionsFrame *frame);

/* There must be at least one. */
float measurements_median(const Measurements *measurements);

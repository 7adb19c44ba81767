/* How a drill's runs went. */
#pragma once

#include "services/simulator/simulator.h"

#include <cjson/cJSON.h>

typedef struct {
    uint32_t runs, succeeded;
    float *times_s;
    cJSON *failed_seeds;
    /* For a robot with its own eyes: runs in which it touched something, and walkers met. */
    bool onboard;
    uint32_t touched, meetings;
    /* Each run's behaviours, or NULL if they are not wanted; and those of the run under way. */
    cJSON *traces, *chain;
    Name doing;
    float since_s;
} Scores;

Scores scores_begin(uint32_t runs, bool traced);

/* The strategy's reason at a moment of the run. One that lasts only a few frames is left out. */
void scores_hear(Scores *scores, const char *reason, float time_s);

void scores_add(Scores *scores, uint32_t seed, bool succeeded, float time_s,
                const Simulator *simulator);

/* Prints them, and frees them. */
void scores_report(Scores *scores, const char *drill, bool json);

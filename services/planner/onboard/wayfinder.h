/* The next point to make for on a chart. What has not been seen is taken to be free, so the way is
 * searched for again as the chart fills in. Nothing is forbidden outright: a wall only costs more
 * than any way round it, so a door that echoes have smeared shut is looked at again. */
#pragma once

#include "libshared/onboard/chart.h"
#include "services/planner/paths/quest.h"

typedef struct {
    /* What the tolls and the trail were worked out for. */
    uint64_t chart_seq;
    Vec2 goal;
    Nanos searched_ns;
    Grid grid;
    /* The robot is nearest to cells[passed]. */
    int count, passed;
    /* Of the rest of the trail, when the chart was last looked at. */
    float cost;
    /* Scratch from here on, which a fresh start need not clear. */
    Cell cells[CHART_CELLS];
    uint8_t blocked[CHART_CELLS], tolls[CHART_CELLS];
    uint32_t words[CHART_CELLS * QUEST_WORDS_PER_CELL];
} Wayfinder;

typedef struct {
    const ChartFrame *chart;
    Vec2 from, goal;
    /* The robot's, and its window's. */
    float radius, window;
    Nanos now;
} Errand;

/* Where the way to the goal leaves the window, or turns a corner. The chart is sound. */
Vec2 wayfinder_next(Wayfinder *finder, const Errand *errand);

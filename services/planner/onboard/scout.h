/* Sets the course for a robot with its own eyes, as the rules do for one on a league field. */
#pragma once

#include "services/planner/onboard/wayfinder.h"
#include "services/planner/search/course.h"

typedef struct {
    const WorldFrame *world;
    const ChartFrame *chart;
    const ParamsFrame *settings;
    /* Its heading and its kicker may be changed. */
    MotionRequest *request;
    /* It has somewhere to go, and is not merely steered or standing. */
    bool travels;
    DebugFrame *debug;
} Scouting;

/* The course's start is given. */
void scout_course(Course *course, Wayfinder *finder, const Scouting *scouting);

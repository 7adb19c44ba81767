/* What trials on scenes and on maps share: the robot, and the record of where it went. */
#pragma once

#include "services/cli/plan/trial.h"

typedef struct {
    Trial *trial;
    const Conditions *conditions;
    Course course;
    Pilot pilot;
    Workshop workshop;
    /* Only a differential robot's heading matters. */
    float heading, spin;
    /* The nearest that it has been to the target, and when. */
    float nearest;
    int nearest_step;
} Ride;

/* Clears the trial. There is one ride at a time. */
Ride *ride_begin(Trial *trial, const Course *course, const Conditions *conditions);

/* Records where the robot is, and whether it has arrived. */
void ride_note(Ride *ride);

/* Whether it has come no nearer for so long that it never will. */
bool ride_is_stuck(const Ride *ride);

/* Asks the planner, and times it. */
Route ride_plan(Ride *ride, bool keeps_path);

/* Moves one step along a new route, as the robot's wheels allow. */
void ride_drive(Ride *ride, Route route);

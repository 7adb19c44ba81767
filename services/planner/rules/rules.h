/* Bends a motion request to the rules and the field, and sets the course for the path search. */
#pragma once

#include "services/planner/search/course.h"

/* What the rules remember of one robot and the ball. */
typedef struct {
    /* How fast the ball was lately closing on it. */
    float closing_speed;
    Nanos closing_ns;
    /* Where the ball was when their contact began, and when they last touched. */
    Vec2 contact_from;
    Nanos contact_ns;
} Encounter;

/* One robot's case. */
typedef struct {
    const WorldFrame *world;
    const Params *params;
    uint32_t id;
    /* Its own limits. */
    const RobotParams *robot;
    /* It is the one robot that may come to the ball at our kick-off or penalty. */
    bool is_taker;
    MotionRequest *request;
    /* Its start and its mates are given; the rules fill the rest. */
    Course *course;
    Progress *progress;
    /* Kept from one step to the next. */
    Encounter *encounter;
    /* What each obstacle stands for. */
    Correction box_reasons[MAX_BOXES], disc_reasons[2 * MAX_ROBOTS + 2];
    /* How far the robot's edge stays from the ball's centre, and why; 0 if it may touch. */
    float ball_distance;
    Correction ball_reason;
    /* It is over a line that it must get back behind. */
    bool offside;
} Ruling;

/* Changes the request's kicker, fills the course, and lists the corrections in the progress. */
void rules_apply(Ruling *ruling);

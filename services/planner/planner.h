/* Turns intents into trajectories. Each robot goes through three layers:
 *
 *   skills/     from an intent to a motion request
 *   rules/      from that to a course: a legal target, limits and obstacles
 *   planners/   from that to a route, by planner.method
 *
 * search/ tries trajectories against a course, and paths/ serves the planners that find whole
 * paths. differential.c turns a route into one that two wheels can drive. For a robot with its own
 * eyes, onboard/ takes the place of the rules. */
#pragma once

#include "services/planner/onboard/wayfinder.h"
#include "services/planner/planners/pilot.h"
#include "services/planner/rules/rules.h"
#include "services/planner/skills/skill.h"
#include "services/planner/taker.h"

typedef struct {
    uint32_t serial;
    Skill skill;
    SkillState skill_state;
    Pilot pilot;
    uint32_t kicks;
} RobotMemory;

typedef struct {
    const Kernels *kernels;
    RobotMemory robots[MAX_ROBOTS];
    PlanFrame plan;
    ProgressFrame progress;
    Course course;
    Workshop workshop;
    Trace traces[MAX_ROBOTS];
    Encounter encounters[MAX_ROBOTS];
    Taker taker;
    /* The world's count at the last step. */
    uint32_t kicks;
    /* Last, since most of it is scratch that a league field never touches. */
    Wayfinder wayfinder;
} Planner;

typedef struct {
    const WorldFrame *world;
    /* The last sound intents of the strategy in charge, however old. */
    const IntentFrame *intents;
    const ParamsFrame *settings;
    uint64_t choice_seq;
    /* This strategy's intents have been crashing the planner: do not look at them. */
    bool quarantined;
    /* Whose intents they are. */
    const char *seat;
    DebugFrame *debug;
    /* For a robot in rooms, or NULL. */
    const ChartFrame *chart;
} PlannerInput;

/* A fresh start, following on from the last plan of the life before (or zeros). */
void planner_begin(Planner *planner, const PlanFrame *last);

/* Replaces planner->plan and planner->progress. */
void planner_step(Planner *planner, const PlannerInput *in, Nanos now);

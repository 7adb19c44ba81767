/* A drill is one situation, set up at random and judged on the ground truth. To add one: a file
 * here, and a row in drill.c. Blue plays it, with its goal at -x. */
#pragma once

#include "libshared/league/field.h"
#include "libshared/physics/kicks.h"
#include "libshared/physics/robot.h"
#include "services/cli/lockstep/bout.h"

typedef enum {
    DRILL_RUNNING,
    DRILL_SUCCEEDED,
    DRILL_FAILED
} DrillResult;

/* One run. The field starts empty, in open play, with the referee standing back. */
typedef struct {
    Pitch *pitch;
    Umpire *umpire;
    Random random;
    /* Since the start; a drill may move the start on. */
    Nanos started_ns;
    /* Blue's orders, for a drill with no strategy. */
    Intent intents[MAX_ROBOTS];
    uint32_t stage;
    /* How far off the pitch may be, where it is only what cameras show. */
    float blur;
    Nanos blur_ns;
} DrillRun;

typedef struct {
    const char *name, *about;
    /* A built-in strategy's name, or NULL to follow the run's intents. */
    const char *strategy;
    float limit_s;
    void (*set_up)(DrillRun *run);
    /* Called after each step of the physics. */
    DrillResult (*judge)(DrillRun *run);
    /* The judge itself does, which only our own simulator allows. */
    bool moves_the_ball;
} Drill;

extern const Drill PLACEMENT_DRILL, PASS_DRILL, SHOT_DRILL, ONE_TOUCH_DRILL, KEEPER_DRILL;

/* Anywhere that is this far inside the lines and outside the defense areas. */
Vec2 drill_point(DrillRun *run, float margin);

/* Whether the ball, once it is out, is in the goal that blue attacks. */
bool drill_is_goal(const DrillRun *run);

/* At rest, facing any way. */
void drill_add_robot(DrillRun *run, Team team, uint32_t id, Vec2 place);

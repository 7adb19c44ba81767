/* A drill is one situation, set up at random and judged on the ground truth. To add one: a file
 * here, and a row in catalogue.c. Blue plays it, with its goal at -x. */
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
    /* The limit counts from here, which a drill may move on. */
    Nanos started_ns;
    /* Blue's orders, for a drill with no strategy. */
    Intent intents[MAX_ROBOTS];
    /* For the judge to count or remember with. */
    uint32_t stage;
    /* How far off the pitch may be, where it is only what cameras show. */
    float blur;
    Nanos blur_ns;
    Simulator *simulator;
    const ParamsFrame *settings;
    /* What the strategy has told blue. */
    const Intent *told;
} DrillRun;

typedef struct {
    const char *name, *about;
    /* A built-in strategy's name, or NULL to follow the run's intents. */
    const char *strategy;
    float limit_s;
    void (*set_up)(DrillRun *run);
    /* Called after each step of the physics. */
    DrillResult (*judge)(DrillRun *run);
    /* Its judge kicks the ball, which only our own simulator allows. */
    bool moves_the_ball;
    /* For a robot with its own eyes: KEY=VALUE, ending with NULL, on top of an AmigoBot's. The
     * simulator then sets the run up itself. */
    const char *const *settings;
    /* Yellow plays `default`, with the default weights. */
    bool opposed;
} Drill;

extern const Drill PLACEMENT_DRILL, PASS_DRILL, SHOT_DRILL, ONE_TOUCH_DRILL, KEEPER_DRILL;
extern const Drill ATTACK_DRILL, FREE_KICK_DRILL, DEFENCE_DRILL;
extern const Drill TWO_CAMERA_DRILL, ONE_CAMERA_DRILL, REACTIVE_DRILL, STOLEN_DRILL, BLOCKED_DRILL,
    TOUR_DRILL, SONAR_TOUR_DRILL;

/* Every drill, ending with NULL. */
extern const Drill *const DRILLS[];

/* Or NULL. */
const Drill *drill_find(const char *name);

typedef struct {
    Line text;
} DrillNames;

/* With commas between. */
DrillNames drill_names(bool only_onboard);

/* Makes the drill's own settings, if it has any. */
bool drill_configure(const Drill *drill, Params *params, Error *error);

/* Anywhere that is this far inside the lines and outside the defense areas. */
Vec2 drill_point(DrillRun *run, float margin);

/* Whether the ball, once it is out, is in the goal that blue attacks. */
bool drill_is_goal(const DrillRun *run);

/* At rest, facing any way. */
void drill_add_robot(DrillRun *run, Team team, uint32_t id, Vec2 place);

/* One of blue's, at this distance in any direction. */
void drill_add_robot_near(DrillRun *run, uint32_t id, Vec2 place, float distance);

constexpr int PASSER = 1;
constexpr int RECEIVER = 2;

/* Puts those two at `distance` from the ball and the place, and orders a pass that arrives at
 * anything from `slowest` to 4 m/s. */
void drill_set_up_pass(DrillRun *run, Vec2 ball, Vec2 place, float distance, float slowest);

/* Keeps the passer from running after its pass. */
void drill_stand_after_pass(DrillRun *run);

/* Succeeds if the ball goes out into the goal, after just one kick by this robot. */
DrillResult drill_judge_shot(const DrillRun *run, uint32_t id);

/* A skill turns an intent into a motion request, at camera rate. To add one: a value in
 * schemas/intent.def, a file here, and a row in skill.c. */
#pragma once

#include "libshared/debug/debug.h"
#include "libshared/physics/robot.h"

/* How a firm dribbler came by the ball. It outlasts a change of skill. */
typedef struct {
    /* 0 while it does not have it. */
    Nanos since_ns;
    float closing_speed;
    /* Since when the cameras have shown it there, whatever the sensor says. */
    Nanos seen_ns;
} Grip;

/* What a skill remembers; zero when it starts. */
typedef struct {
    /* Each skill has its own use for these four. */
    uint32_t stage;
    Vec2 point;
    float heading;
    Nanos since_ns;
    /* A kick has been ordered, and stands until then. */
    Nanos fires_until_ns;
    Kicker kick;
    Grip grip;
    /* Set at each step by a skill that expects to kick. */
    float kick_s;
    /* Set at each step by `steer`: the intent's, eased so that a dribbled ball stays on. */
    Pace pace;
} SkillState;

typedef struct {
    const WorldFrame *world;
    /* Where the plan will start from, which is steadier than the world's estimate. */
    const RobotState *robot;
    const Intent *intent;
    const RobotParams *params;
    DebugFrame *debug;
    uint32_t id;
} SkillInput;

typedef MotionRequest SkillStep(SkillState *state, const SkillInput *in);

/* Runs the intent's skill. */
SkillStep skill_step;

SkillStep stand_step;
SkillStep go_to_step;
SkillStep kick_step;
SkillStep charge_step;
SkillStep keep_goal_step;
SkillStep intercept_step;
SkillStep receive_step;
SkillStep redirect_step;
SkillStep dribble_step;
SkillStep shield_step;
SkillStep steal_step;
SkillStep block_step;
SkillStep mark_step;
SkillStep clear_step;
SkillStep pull_step;
SkillStep place_step;
SkillStep steer_step;

/* Runs a skill with another target and kick than the intent's. */
MotionRequest skill_borrow(SkillStep *step, SkillState *state, const SkillInput *in, Vec2 target,
                           Kicker kick);

/* The heading that faces the ball from a point, or the present one when there is no ball. */
float skill_face_ball(const SkillInput *in, Vec2 from);

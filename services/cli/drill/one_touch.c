#include "services/cli/drill/drill.h"

#define WIDEST_ANGLE 1.2f

/* A ball that stays at the shooter for longer than this many steps has been stopped first. */
constexpr int TOUCH_STEPS = 8;

static void set_up(DrillRun *run)
{
    const Field *field = &run->pitch->field;
    const Vec2 goal = field_goal(field, THEIR_END);
    Vec2 ball = goal;
    Vec2 place = goal;
    while (vec2_distance(ball, place) < 2 || vec2_distance(ball, place) > 5 ||
           vec2_distance(place, goal) > 4.5f || fabsf(place.y) > 1.5f * (goal.x - place.x) ||
           fabsf(vec2_turn(vec2_sub(ball, place), vec2_sub(goal, place))) > WIDEST_ANGLE) {
        ball = drill_point(run, 0.4f);
        place = drill_point(run, 0.4f);
    }
    drill_set_up_pass(run, ball, place, 0.3f, 2);
    run->intents[RECEIVER] = (Intent){
        true, .skill = SKILL_REDIRECT, .place = place,
        .target = {goal.x, random_between(&run->random, -0.5f, 0.5f) * field->goal_half_width}};
}

static DrillResult judge(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    drill_stand_after_pass(run);
    run->stage +=
        pitch->last_touch.robot == RECEIVER && pitch->robots[TEAM_BLUE][RECEIVER].kicks == 0;
    if (run->stage > TOUCH_STEPS + run->blur_ns / PITCH_STEP) {
        return DRILL_FAILED;
    }
    return drill_judge_shot(run, RECEIVER);
}

const Drill ONE_TOUCH_DRILL = {
    "one-touch", "Turn a pass through up to 70 degrees into an empty goal, at the first touch",
    NULL,        8,
    set_up,      judge};

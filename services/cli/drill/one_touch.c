#include "services/cli/drill/drill.h"

#define WIDEST_ANGLE 1.2f
/* A ball that stays at the shooter for longer than this many steps has been stopped first. */
enum {
    TOUCH_STEPS = 8
};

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
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot(run, TEAM_BLUE, 1,
                    vec2_add(ball, vec2_polar(random_between(&run->random, -PI, PI), 0.3f)));
    drill_add_robot(run, TEAM_BLUE, 2,
                    vec2_add(place, vec2_polar(random_between(&run->random, -PI, PI), 0.3f)));
    const float speed = kick_speed_for(&run->pitch->ball_model, vec2_distance(ball, place),
                                       random_between(&run->random, 2, 4));
    run->intents[1] = (Intent){true, .skill = SKILL_KICK, .target = place, .kick.speed = speed};
    run->intents[2] = (Intent){
        true, .skill = SKILL_REDIRECT, .place = place,
        .target = {goal.x, random_between(&run->random, -0.5f, 0.5f) * field->goal_half_width}};
}

static DrillResult judge(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    if (pitch->robots[TEAM_BLUE][1].kicks > 0 && pitch->touching[TEAM_BLUE] == 0) {
        run->intents[1].skill = SKILL_STAND;
    }
    run->stage += pitch->last_touch.robot == 2 && pitch->robots[TEAM_BLUE][2].kicks == 0;
    if (run->stage > TOUCH_STEPS + run->blur_ns / PITCH_STEP) {
        return DRILL_FAILED;
    }
    if (field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS)) {
        return DRILL_RUNNING;
    }
    return drill_is_goal(run) && pitch->robots[TEAM_BLUE][2].kicks == 1 ? DRILL_SUCCEEDED
                                                                        : DRILL_FAILED;
}

const Drill ONE_TOUCH_DRILL = {
    "one-touch", "Turn a pass through up to 70 degrees into an empty goal, at the first touch",
    NULL,        8,
    set_up,      judge};

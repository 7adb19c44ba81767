#include "services/cli/drill/drill.h"

static void set_up(DrillRun *run)
{
    const Field *field = &run->pitch->field;
    const Vec2 goal = field_goal(field, THEIR_END);
    Vec2 ball = {-99, 0};
    while (vec2_distance(ball, goal) > 6 || fabsf(ball.y) > goal.x - ball.x) {
        ball = drill_point(run, 0.4f);
    }
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot(run, TEAM_BLUE, 1,
                    vec2_add(ball, vec2_polar(random_between(&run->random, -PI, PI), 0.3f)));
    run->intents[1] = (Intent){
        true, .skill = SKILL_KICK,
        .target = {goal.x, random_between(&run->random, -0.7f, 0.7f) * field->goal_half_width}};
}

static DrillResult judge(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    if (field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS)) {
        return DRILL_RUNNING;
    }
    return drill_is_goal(run) && pitch->robots[TEAM_BLUE][1].kicks == 1 ? DRILL_SUCCEEDED
                                                                        : DRILL_FAILED;
}

const Drill SHOT_DRILL = {"shot",
                          "Fetch a ball up to 6 m out, turn, and score with one kick, aiming up to "
                          "70% of the way to a post",
                          NULL,
                          6,
                          set_up,
                          judge};

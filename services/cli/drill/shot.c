#include "services/cli/drill/drill.h"

constexpr int SHOOTER = 1;

static void set_up(DrillRun *run)
{
    const Field *field = &run->pitch->field;
    const Vec2 goal = field_goal(field, THEIR_END);
    Vec2 ball = {-99, 0};
    while (vec2_distance(ball, goal) > 6 || fabsf(ball.y) > goal.x - ball.x) {
        ball = drill_point(run, 0.4f);
    }
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot_near(run, SHOOTER, ball, 0.3f);
    run->intents[SHOOTER] = (Intent){
        true, .skill = SKILL_KICK,
        .target = {goal.x, random_between(&run->random, -0.7f, 0.7f) * field->goal_half_width}};
}

static DrillResult judge(DrillRun *run)
{
    return drill_judge_shot(run, SHOOTER);
}

const Drill SHOT_DRILL = {"shot",
                          "Fetch a ball up to 6 m out, turn, and score with one kick, aiming up to "
                          "70% of the way to a post",
                          NULL,
                          6,
                          set_up,
                          judge};

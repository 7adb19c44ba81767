#include "services/cli/drill/drill.h"

#define FASTEST_ARRIVAL 4.0f

Vec2 drill_point(DrillRun *run, float margin)
{
    const Field *field = &run->pitch->field;
    for (;;) {
        const Vec2 point =
            random_point(&run->random, vec2_sub(field->half_size, vec2(margin, margin)));
        if (box_distance(field_defense_area(field, copysignf(1, point.x)), point) > margin) {
            return point;
        }
    }
}

bool drill_is_goal(const DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    return pitch->ball.position.x > 0 &&
           fabsf(pitch->ball.position.y) < pitch->field.goal_half_width;
}

void drill_add_robot(DrillRun *run, Team team, uint32_t id, Vec2 place)
{
    run->pitch->robots[team][id] =
        (Body){.present = true,
               .state = {.position = place, .heading = random_between(&run->random, -PI, PI)}};
}

void drill_add_robot_near(DrillRun *run, uint32_t id, Vec2 place, float distance)
{
    const Vec2 offset = vec2_polar(random_between(&run->random, -PI, PI), distance);
    drill_add_robot(run, TEAM_BLUE, id, vec2_add(place, offset));
}

void drill_set_up_pass(DrillRun *run, Vec2 ball, Vec2 place, float distance, float slowest)
{
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot_near(run, PASSER, ball, distance);
    drill_add_robot_near(run, RECEIVER, place, distance);
    const float speed = kick_speed_for(&run->pitch->ball_model, vec2_distance(ball, place),
                                       random_between(&run->random, slowest, FASTEST_ARRIVAL));
    run->intents[PASSER] =
        (Intent){true, .skill = SKILL_KICK, .target = place, .kick.speed = speed};
}

void drill_stand_after_pass(DrillRun *run)
{
    if (run->pitch->robots[TEAM_BLUE][PASSER].kicks > 0 && run->pitch->touching[TEAM_BLUE] == 0) {
        run->intents[PASSER].skill = SKILL_STAND;
    }
}

DrillResult drill_judge_shot(const DrillRun *run, uint32_t id)
{
    const Pitch *pitch = run->pitch;
    if (field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS)) {
        return DRILL_RUNNING;
    }
    return drill_is_goal(run) && pitch->robots[TEAM_BLUE][id].kicks == 1 ? DRILL_SUCCEEDED
                                                                         : DRILL_FAILED;
}

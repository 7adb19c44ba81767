#include "services/cli/drill/drill.h"

/* Half the balls lie against a wall, away from the corners and goals that the rules exempt. */
static Vec2 ball_place(DrillRun *run)
{
    const Field *field = &run->pitch->field;
    const Vec2 reach = vec2_sub(field->walls, vec2(BALL_RADIUS, BALL_RADIUS));
    const float side = random_chance(&run->random, 0.5f) ? 1 : -1;
    const float along = random_between(&run->random, -1, 1);
    const float least_y = field->goal_half_width + 0.25f;
    if (random_chance(&run->random, 0.5f)) {
        return drill_point(run, 0);
    }
    return random_chance(&run->random, 0.5f)
               ? vec2(along * (reach.x - 0.25f), side * reach.y)
               : vec2(side * reach.x,
                      copysignf(least_y, along) + along * (reach.y - 0.25f - least_y));
}

static void set_up(DrillRun *run)
{
    for (uint32_t id = 0; id < run->umpire->full_strength; id++) {
        drill_add_robot(run, TEAM_BLUE, id,
                        id ? drill_point(run, 0.3f)
                           : vec2(0.3f - run->pitch->field.half_size.x, 0));
    }
    run->pitch->ball = (BallState){.position = ball_place(run)};
    run->umpire->award.spot = drill_point(run, 0.2f);
    umpire_overrule(run->umpire, run->pitch, CALL_PLACEMENT_BLUE);
}

static DrillResult judge(DrillRun *run)
{
    return run->umpire->sheets[TEAM_BLUE].tally.placed ? DRILL_SUCCEEDED : DRILL_RUNNING;
}

const Drill PLACEMENT_DRILL = {"placement", "Place the ball within 15 s, half the time from a wall",
                               "default",   15,
                               set_up,      judge};

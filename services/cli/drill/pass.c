#include "services/cli/drill/drill.h"

/* The ball must stay at the receiver's sensor for this many steps. */
enum {
    HELD_STEPS = 120
};

static void set_up(DrillRun *run)
{
    const Vec2 ball = drill_point(run, 0.8f);
    Vec2 place = ball;
    while (vec2_distance(ball, place) < 1.5f || vec2_distance(ball, place) > 6) {
        place = drill_point(run, 0.8f);
    }
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot(run, TEAM_BLUE, 1,
                    vec2_add(ball, vec2_polar(random_between(&run->random, -PI, PI), 0.6f)));
    drill_add_robot(run, TEAM_BLUE, 2,
                    vec2_add(place, vec2_polar(random_between(&run->random, -PI, PI), 0.6f)));
    const float speed = kick_speed_for(&run->pitch->ball_model, vec2_distance(ball, place),
                                       random_between(&run->random, 1.5f, 4));
    run->intents[1] = (Intent){true, .skill = SKILL_KICK, .target = place, .kick.speed = speed};
    run->intents[2] = (Intent){true, .skill = SKILL_RECEIVE, .place = place};
}

static DrillResult judge(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    const Body *receiver = &pitch->robots[TEAM_BLUE][2];
    if (pitch->robots[TEAM_BLUE][1].kicks > 0 && pitch->touching[TEAM_BLUE] == 0) {
        run->intents[1].skill = SKILL_STAND;
    }
    run->stage =
        pitch->ball.height < BALL_RADIUS &&
                robot_holds(&receiver->state, pitch->ball.position, SENSOR_SLACK + run->blur)
            ? run->stage + 1
            : 0;
    const bool bounced_off = pitch->last_touch.robot == 2 &&
                             vec2_distance(pitch->ball.position, receiver->state.position) > 0.3f;
    const bool missed =
        vec2_distance(pitch->ball.position, run->intents[2].place) > 1 &&
        vec2_dot(pitch->ball.velocity, vec2_sub(pitch->ball.position, run->intents[2].place)) > 1 &&
        run->intents[1].skill == SKILL_STAND;
    return run->stage >= HELD_STEPS ? DRILL_SUCCEEDED
           : bounced_off || missed  ? DRILL_FAILED
                                    : DRILL_RUNNING;
}

const Drill PASS_DRILL = {
    "pass", "Receive and hold a pass of 1.5 to 6 m that arrives at up to 4 m/s", NULL, 8, set_up,
    judge};

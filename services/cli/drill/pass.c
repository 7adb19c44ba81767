#include "services/cli/drill/drill.h"

/* The ball must stay at the receiver's sensor for this many steps. */
constexpr int HELD_STEPS = 120;

static void set_up(DrillRun *run)
{
    const Vec2 ball = drill_point(run, 0.8f);
    Vec2 place = ball;
    while (vec2_distance(ball, place) < 1.5f || vec2_distance(ball, place) > 6) {
        place = drill_point(run, 0.8f);
    }
    drill_set_up_pass(run, ball, place, 0.6f, 1.5f);
    run->intents[RECEIVER] = (Intent){true, .skill = SKILL_RECEIVE, .place = place};
}

static DrillResult judge(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    const Body *receiver = &pitch->robots[TEAM_BLUE][RECEIVER];
    drill_stand_after_pass(run);
    run->stage =
        pitch->ball.height < BALL_RADIUS &&
                robot_holds(&receiver->state, pitch->ball.position, SENSOR_SLACK + run->blur)
            ? run->stage + 1
            : 0;
    const bool bounced_off = pitch->last_touch.robot == RECEIVER &&
                             vec2_distance(pitch->ball.position, receiver->state.position) > 0.3f;
    const bool missed =
        vec2_distance(pitch->ball.position, run->intents[RECEIVER].place) > 1 &&
        vec2_dot(pitch->ball.velocity,
                 vec2_sub(pitch->ball.position, run->intents[RECEIVER].place)) > 1 &&
        run->intents[PASSER].skill == SKILL_STAND;
    return run->stage >= HELD_STEPS ? DRILL_SUCCEEDED
           : bounced_off || missed  ? DRILL_FAILED
                                    : DRILL_RUNNING;
}

const Drill PASS_DRILL = {
    "pass", "Receive and hold a pass of 1.5 to 6 m that arrives at up to 4 m/s", NULL, 8, set_up,
    judge};

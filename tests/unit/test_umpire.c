/* Each case stages one event with a single blue robot, whose goal is at -x. */
#include "libshared/base/array.h"
#include "libshared/config/params.h"
#include "libshared/physics/robot.h"
#include "services/simulator/simulator.h"
#include "services/simulator/umpire/duties.h"
#include "tests/runner.h"

static const struct {
    Event event;
    Call command, then;
    Vec2 robot, velocity;
    Kicker kicker;
    /* The ball is at the robot's mouth, unless this says otherwise. */
    Vec2 ball;
    /* A yellow robot stands here, unless it is zero. */
    Vec2 rival;
    float heading;
    Division division;
} CASES[] = {
    {EVENT_BALL_OUT,
     CALL_FORCE_START,
     CALL_DIRECT_YELLOW,
     {1, 3},
     .kicker.speed = 3,
     .heading = 1.5f},
    {EVENT_AIMLESS_KICK,
     CALL_FORCE_START,
     CALL_DIRECT_YELLOW,
     {-1, 2},
     .kicker.speed = 5,
     .division = DIVISION_B},
    {EVENT_BOUNDARY_CROSSING,
     CALL_FORCE_START,
     CALL_DIRECT_YELLOW,
     {1, 3},
     .kicker = {6, true},
     .heading = 1.5f},
    {EVENT_INVALID_GOAL, CALL_FORCE_START, CALL_DIRECT_YELLOW, {3, 0}, .kicker = {4, true}},
    {EVENT_DOUBLE_TOUCH,
     CALL_DIRECT_BLUE,
     CALL_DIRECT_YELLOW,
     {1, 1},
     {0.5f, 0},
     .kicker.dribble = true},
    {EVENT_DRIBBLING,
     CALL_FORCE_START,
     CALL_DIRECT_YELLOW,
     {1, 1},
     {0.8f, 0},
     .kicker.dribble = true},
    {EVENT_DEFENDER_IN_AREA, CALL_FORCE_START, CALL_PENALTY_YELLOW, {-5, 0}},
    {EVENT_TOUCH_IN_AREA, CALL_FORCE_START, CALL_HALT, {4.15f, 1}},
    {EVENT_BALL_SPEED, CALL_FORCE_START, CALL_HALT, {-3, 1}, .kicker.speed = 7},
    {EVENT_CRASH, CALL_FORCE_START, CALL_HALT, {-3, 1}, {2, 0}, .ball = {1, -1}, .rival = {-1, 1}},
    {EVENT_PUSHING,
     CALL_FORCE_START,
     CALL_DIRECT_YELLOW,
     {-3, 1},
     {0.6f, 0},
     .ball = {1, -1},
     .rival = {-2.7f, 1}},
    {EVENT_NEAR_THEIR_AREA, CALL_STOP, CALL_HALT, {3.93f, 1}, .ball = {1, -1}},
    {EVENT_SPEED_IN_STOP, CALL_STOP, CALL_HALT, {-4, 3}, {1.6f, 0}, .ball = {1, -1}},
    {EVENT_NEAR_THE_KICK, CALL_DIRECT_YELLOW, CALL_HALT, {1, 1}, .ball = {1, 1.57f}},
    {EVENT_INTERFERENCE, CALL_PLACEMENT_YELLOW, CALL_HALT, {1, 0.55f}, .ball = {2, 0}},
    {EVENT_OUT_OF_POSITION, CALL_KICKOFF_YELLOW, CALL_HALT, {1, 2}},
    {EVENT_KEEPER_HELD_BALL, CALL_FORCE_START, CALL_DIRECT_YELLOW, {1, 1}, .ball = {-5, 0}},
    {EVENT_NO_PROGRESS, CALL_FORCE_START, CALL_FORCE_START, {1, 1}, .ball = {2, 2}},
    {EVENT_KICK_NOT_TAKEN, CALL_DIRECT_BLUE, CALL_HALT, {1, 1}, .ball = {2, 2}},
    {EVENT_PLACEMENT_FAILED, CALL_PLACEMENT_BLUE, CALL_DIRECT_YELLOW, {1, 1}, .ball = {2, 2}},
    {EVENT_PENALTY_FAILED, CALL_PENALTY_BLUE, CALL_DIRECT_YELLOW, {-4, 3}},
};

static Simulator simulator;
static Pitch *const PITCH = &simulator.pitch;
static Umpire *const UMPIRE = &simulator.umpire;
static SimulatorParams params;

static void step(void)
{
    pitch_step(PITCH, &params);
    umpire_step(UMPIRE, PITCH, &simulator.random);
}

static void begin(Division division)
{
    params = params_defaults().simulator;
    params.division = division;
    simulator_start(&simulator, &params, SECOND);
}

START_TEST(each_event_is_called_and_nothing_before_it)
{
    begin(CASES[_i].division);
    memset(PITCH->robots, 0, sizeof PITCH->robots);
    Body *robot = &PITCH->robots[TEAM_BLUE][1];
    *robot = (Body){true,
                    {CASES[_i].robot, .heading = CASES[_i].heading},
                    .command = {true, .velocity = CASES[_i].velocity, .kicker = CASES[_i].kicker}};
    PITCH->robots[TEAM_YELLOW][1] = (Body){CASES[_i].rival.x != 0, {CASES[_i].rival}};
    PITCH->ball.position = CASES[_i].ball.x != 0 ? CASES[_i].ball : robot_mouth(&robot->state);
    umpire_overrule(UMPIRE, PITCH, CASES[_i].command);
    while (UMPIRE->latest.count == 0 && PITCH->now < 40 * SECOND) {
        robot->commanded_ns = PITCH->now;
        step();
    }
    ck_assert_msg(UMPIRE->sheets[TEAM_BLUE].tally.events[CASES[_i].event] == 1, "not %s but %s",
                  EVENT_KINDS[CASES[_i].event].name, EVENT_KINDS[UMPIRE->latest.event].name);
    ck_assert_uint_eq(UMPIRE->sheets[TEAM_BLUE].tally.fouls, EVENT_KINDS[CASES[_i].event].counted);
    if (CASES[_i].then != CALL_HALT) {
        ck_assert_int_eq(UMPIRE->command, CALL_STOP);
        ck_assert_int_eq(award_call(UMPIRE->award), CASES[_i].then);
    }
}
END_TEST

START_TEST(a_third_foul_costs_a_robot_for_two_minutes_of_play)
{
    begin(DIVISION_B);
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    UMPIRE->sheets[TEAM_BLUE].tally.fouls = 2;
    umpire_call(UMPIRE, PITCH, EVENT_CRASH, TEAM_BLUE);
    ck_assert_uint_eq(umpire_robots_allowed(UMPIRE, TEAM_BLUE), 5);
    while (PITCH->robots[TEAM_BLUE][5].present) {
        step();
    }
    ck_assert_uint_eq(UMPIRE->sheets[TEAM_BLUE].tally.events[EVENT_TOO_MANY_ROBOTS], 1);
    while (!PITCH->robots[TEAM_BLUE][5].present) {
        step();
    }
    ck_assert_float_eq_tol(seconds(UMPIRE->stage_left_ns), 180, 0.1f);
}
END_TEST

START_TEST(a_command_in_a_break_leaves_the_stages_in_order)
{
    const Stage breaks[] = {STAGE_HALF_TIME, STAGE_FINISHED};
    const Stage next[] = {STAGE_SECOND_HALF, STAGE_FINISHED};
    begin(DIVISION_B);
    UMPIRE->half_ns = UMPIRE->stage_left_ns = 5 * SECOND;
    while (UMPIRE->stage != breaks[_i]) {
        step();
    }
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    for (const Nanos end = PITCH->now + 4 * SECOND; PITCH->now < end;) {
        step();
    }
    ck_assert_int_eq(UMPIRE->stage, next[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_event_is_called_and_nothing_before_it, 0, COUNT_OF(CASES));
    tcase_add_test(tests, a_third_foul_costs_a_robot_for_two_minutes_of_play);
    tcase_add_loop_test(tests, a_command_in_a_break_leaves_the_stages_in_order, 0, 2);
}

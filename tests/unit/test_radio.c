#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "libshared/physics/trajectory.h"
#include "services/radio/radio.h"
#include "tests/runner.h"

#define NOW (100 * SECOND)

static PlanFrame plan;
static WorldFrame world;
static RefereeFrame referee;
static StopFrame stop;
static ParamsFrame settings;
static Radio radio;

/* Robot 1 faces +y and cruises along +x at 3 m/s, with its kicker armed. */
static void cruise_from(Vec2 position)
{
    const Motion start = {position, {3, 0}};
    settings.params = params_defaults();
    referee = (RefereeFrame){.stamp = {1, 0, NOW}, .command = CALL_FORCE_START};
    world = (WorldFrame){.stamp.now_ns = NOW, .state_ns = NOW, .field = field_of(DIVISION_A)};
    world.ours[1] =
        (Robot){.present = true, .seen_ns = NOW, .state = {position, start.velocity, PI / 2, 0}};
    plan = (PlanFrame){.stamp = {1, 0, NOW}, .start_ns = NOW};
    plan.robots[1] =
        (RobotPlan){.present = true,
                    .path = trajectory_to(start, vec2_add(position, vec2(9, 0)), (Limits){3, 3}),
                    .turn.position = {PI / 2, 0},
                    .kicker = {5, false, true}};
}

static void set_up(void)
{
    cruise_from(vec2(-3, 0));
}

static Command send_after(Nanos elapsed)
{
    radio_step(&radio, &(RadioInput){&plan, &world, &referee, &stop, &settings}, NOW + elapsed);
    return radio.commands.robots[1];
}

static void assert_stopped(Command command, Gate gate)
{
    ck_assert_int_eq(command.gate, gate);
    ck_assert(command.present && vec2_length(command.velocity) == 0 && command.spin == 0);
    ck_assert(command.kicker.speed == 0 && !command.kicker.dribble);
}

START_TEST(velocities_are_local_and_pull_towards_the_plan)
{
    const Command command = send_after(0);
    ck_assert_float_eq_tol(command.velocity.x, 0, 1e-3f);
    ck_assert_float_eq_tol(command.velocity.y, -3, 1e-3f);
    ck_assert_float_eq(command.kicker.speed, 5);
    world.ours[1].state.position.y -= 0.02f;
    ck_assert_float_gt(send_after(0).velocity.x, 0.05f);
    ck_assert_float_le(vec2_length(send_after(0).velocity), 3.001f);
}
END_TEST

START_TEST(halt_silence_and_the_operator_stop_everything)
{
    referee.stamp.now_ns = NOW - 2100 * MILLISECOND;
    assert_stopped(send_after(0), GATE_HALT);
    settings.params.referee.practice = true;
    ck_assert_int_eq(send_after(0).gate, GATE_OPEN);
    referee.command = CALL_HALT;
    assert_stopped(send_after(0), GATE_HALT);
    referee = (RefereeFrame){.stamp = {1, 0, NOW}, .command = CALL_FORCE_START};
    stop.stopped = true;
    assert_stopped(send_after(0), GATE_OPERATOR);
}
END_TEST

START_TEST(stop_caps_speed_whatever_the_plan_says)
{
    referee.command = CALL_STOP;
    const Command command = send_after(0);
    ck_assert(vec2_length(command.velocity) > 1 && vec2_length(command.velocity) < 1.5f);
    ck_assert(command.kicker.speed == 0 && !command.kicker.dribble);
}
END_TEST

START_TEST(a_stale_plan_is_followed_disarmed_and_then_dropped)
{
    world.ours[1].seen_ns = NOW + 240 * MILLISECOND;
    const Command command = send_after(240 * MILLISECOND);
    ck_assert_float_gt(vec2_length(command.velocity), 2.9f);
    ck_assert_float_eq(command.kicker.speed, 0);
    assert_stopped(send_after(260 * MILLISECOND), GATE_NO_PLAN);
}
END_TEST

START_TEST(a_stale_plan_brakes_for_what_is_in_the_way)
{
    if (_i == 0) {
        world.theirs[4] = (Robot){.present = true, .state.position = {-2, 0.1f}};
    } else {
        cruise_from(vec2(3.2f, 0));
    }
    ck_assert_int_eq(send_after(0).gate, GATE_OPEN);
    assert_stopped(send_after(40 * MILLISECOND), GATE_IN_THE_WAY);
}
END_TEST

START_TEST(no_plan_can_drive_a_robot_into_a_wall)
{
    cruise_from(vec2(6.4f, 3));
    ck_assert_float_lt(vec2_length(send_after(0).velocity), 1);
    cruise_from(vec2(6.52f, 3));
    ck_assert_float_lt(vec2_length(send_after(0).velocity), 1e-3f);
}
END_TEST

START_TEST(an_unseen_robot_runs_on_and_then_keeps_getting_stops)
{
    ck_assert_float_gt(vec2_length(send_after(190 * MILLISECOND).velocity), 2.9f);
    assert_stopped(send_after(210 * MILLISECOND), GATE_UNSEEN);
    world.ours[1].present = false;
    assert_stopped(send_after(SECOND), GATE_UNSEEN);
    ck_assert(!radio.commands.robots[0].present);
}
END_TEST

START_TEST(a_plan_for_the_other_side_is_not_followed)
{
    referee.has_side = true;
    referee.blue_side = world.view.side = SIDE_POSITIVE;
    assert_stopped(send_after(0), GATE_NO_PLAN);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, velocities_are_local_and_pull_towards_the_plan);
    tcase_add_test(tests, halt_silence_and_the_operator_stop_everything);
    tcase_add_test(tests, stop_caps_speed_whatever_the_plan_says);
    tcase_add_test(tests, a_stale_plan_is_followed_disarmed_and_then_dropped);
    tcase_add_loop_test(tests, a_stale_plan_brakes_for_what_is_in_the_way, 0, 2);
    tcase_add_test(tests, no_plan_can_drive_a_robot_into_a_wall);
    tcase_add_test(tests, an_unseen_robot_runs_on_and_then_keeps_getting_stops);
    tcase_add_test(tests, a_plan_for_the_other_side_is_not_followed);
}

#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "services/referee/captain.h"
#include "tests/runner.h"

static Captain captain;
static WorldFrame world;
static CommandsFrame commands;
static RefereeFrame referee;
static RefereeParams params;
static Nanos now = 100 * SECOND;

static void set_up(void)
{
    params = params_defaults().referee;
    world = (WorldFrame){.field = field_of(DIVISION_A), .game.phase = PHASE_PLAY};
    referee = (RefereeFrame){.blue.substitutions = 5, .yellow.max_robots = 4};
    commands.linked = true;
    for (int id = 0; id < 4; id++) {
        world.ours[id] = (Robot){.present = true, .state.position = {id ? -(float)id : -5.5f, 0}};
        world.theirs[id] = (Robot){.present = true, .state.position = {(float)id, 2}};
    }
}

static Wishes after_seconds(int count)
{
    Wishes wishes = {0};
    for (int i = 0; i < 10 * count; i++) {
        wishes = captain_step(&captain, &(CaptainInput){&world, &commands, &referee, &params},
                              now += SECOND / 10);
    }
    return wishes;
}

START_TEST(a_lost_keeper_is_replaced_by_the_nearest_at_a_stop_only)
{
    world.ours[0].present = false;
    world.game.phase = PHASE_STOP;
    ck_assert_uint_eq(after_seconds(1).keeper, 0);
    ck_assert_uint_eq(after_seconds(2).keeper, 3);
    const Phase barred[] = {PHASE_HALT, PHASE_PLAY, PHASE_PREPARE_PENALTY, PHASE_FREE_KICK};
    for (int i = 0; i < 4; i++) {
        world.game.phase = barred[i];
        ck_assert_uint_eq(after_seconds(1).keeper, 0);
    }
}
END_TEST

START_TEST(a_robot_that_does_not_move_is_substituted_once)
{
    commands.robots[0].velocity = vec2(0.5f, 0);
    ck_assert(!after_seconds(2).substitution);
    world.game.phase = PHASE_STOP;
    const Wishes wishes = after_seconds(2);
    ck_assert(wishes.substitution && wishes.broken == 1 && wishes.keeper == 3);
    referee.blue.may_substitute = true;
    ck_assert(!after_seconds(1).substitution);
    referee.blue.may_substitute = false;
    ck_assert(!after_seconds(9).substitution);
}
END_TEST

START_TEST(none_is_asked_for_without_cause_or_at_the_cost_of_a_foul)
{
    commands.robots[1].velocity = vec2(0.5f, 0);
    if (_i == 0) {
        world.theirs[0].state.position = vec2(-0.82f, 0);
    } else if (_i == 1) {
        commands.robots[2] = commands.robots[3] = commands.robots[1];
    } else if (_i == 2) {
        commands.linked = false;
    } else {
        referee.blue.substitutions = 0;
    }
    ck_assert(!after_seconds(10).substitution);
}
END_TEST

START_TEST(advantage_is_taken_when_attacking_a_team_with_too_many)
{
    world.ball = (Ball){.present = true, .state.position = {2, 0}};
    ck_assert(!after_seconds(1).play_on);
    referee.yellow.max_robots = 3;
    ck_assert(after_seconds(1).play_on);
    world.game.last_touch.team = TEAM_YELLOW;
    ck_assert(!after_seconds(1).play_on);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_lost_keeper_is_replaced_by_the_nearest_at_a_stop_only);
    tcase_add_test(tests, a_robot_that_does_not_move_is_substituted_once);
    tcase_add_loop_test(tests, none_is_asked_for_without_cause_or_at_the_cost_of_a_foul, 0, 4);
    tcase_add_test(tests, advantage_is_taken_when_attacking_a_team_with_too_many);
}

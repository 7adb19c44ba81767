#include "libshared/base/array.h"
#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "libshared/physics/robot.h"
#include "services/planner/rules/rules.h"
#include "tests/runner.h"
#include "tests/support/motion_trials.h"

static WorldFrame world;
static Course course;
static Progress progress;

/* Robot 1 stands at (-2, 0) and faces the ball, which is at its mouth. */
static void set_up(void)
{
    world = (WorldFrame){.field = field_of(DIVISION_A),
                         .game.phase = PHASE_PLAY,
                         .ball = {true, .state.position = {BALL_AT_MOUTH - 2, 0}}};
    world.ours[1] = (Robot){true, .state.position = {-2, 0}};
}

static Kicker rule_on(MotionRequest request)
{
    const Params params = params_defaults();
    course.start = (Motion){world.ours[1].state.position, world.ours[1].state.velocity};
    progress = (Progress){0};
    rules_apply(&(Ruling){&world, &params, 1, &params.robot, false, &request, &course, &progress,
                          &(Encounter){0}});
    return request.kicker;
}

static bool was_corrected_for(Correction reason)
{
    bool found = false;
    for (uint32_t i = 0; i < progress.corrections_count; i++) {
        found |= progress.corrections[i] == reason;
    }
    return found;
}

static const struct {
    Phase phase;
    Vec2 wanted;
    Correction reason;
    /* The target must end up this far from `from`. */
    Vec2 from;
    float distance;
} PLACES[] = {
    {PHASE_PLAY, {0, 9}, CORRECTION_WALL, {0, 4.8f}, 0.09f},
    {PHASE_PLAY, {4.3f, 0}, CORRECTION_DEFENSE_AREA, {4.2f, 0}, 0.09f},
    {PHASE_STOP, {4, 0}, CORRECTION_DEFENSE_AREA, {4.2f, 0}, 0.29f},
    {PHASE_FREE_KICK, {-1.9f, 0.1f}, CORRECTION_BALL_DISTANCE, {-1.9f, 0}, 0.59f},
    {PHASE_PREPARE_KICKOFF, {2, 3}, CORRECTION_OWN_HALF, {2, 3}, 2.09f},
    {PHASE_PREPARE_KICKOFF, {-0.3f, 0}, CORRECTION_CENTRE_CIRCLE, {0, 0}, 0.59f},
    {PHASE_PREPARE_PENALTY, {-3, 2}, CORRECTION_PENALTY, {-3, 2}, 2.6f},
    {PHASE_PLACEMENT, {0, 0.1f}, CORRECTION_PLACEMENT, {0, 0}, 0.59f},
};

START_TEST(an_illegal_target_is_moved_and_the_reason_given)
{
    world.game.phase = PLACES[_i].phase;
    world.game.restart_point = vec2(2, 0);
    world.ours[1].state.position.y = 2;
    rule_on((MotionRequest){PLACES[_i].wanted, .touch_ball = true});
    ck_assert(was_corrected_for(PLACES[_i].reason));
    ck_assert_float_gt(vec2_distance(course.target, PLACES[_i].from), PLACES[_i].distance);
    ck_assert_float_lt(vec2_distance(course.target, PLACES[_i].from), PLACES[_i].distance + 0.2f);
}
END_TEST

static const MotionRequest SHOOT = {{-2, 0}, .kicker = {9, false, true}, .touch_ball = true};

START_TEST(a_kick_on_the_run_is_softened)
{
    ck_assert_float_eq(rule_on(SHOOT).speed, 5.8f);
    ck_assert(!was_corrected_for(CORRECTION_BALL_SPEED));
    world.ours[1].state.velocity.x = 1.5f;
    ck_assert_float_lt(rule_on(SHOOT).speed, 5);
    ck_assert(was_corrected_for(CORRECTION_BALL_SPEED));
}
END_TEST

START_TEST(a_restart_is_touched_once_and_not_dribbled)
{
    world.game = (Game){.phase = PHASE_FREE_KICK, .ours = true};
    ck_assert(rule_on(SHOOT).speed > 0 && !rule_on(SHOOT).dribble);
    world.game = (Game){.phase = PHASE_PLAY, .barred = 1 << 1};
    ck_assert_float_eq(rule_on(SHOOT).speed, 0);
    ck_assert(was_corrected_for(CORRECTION_DOUBLE_TOUCH) && course.target.x < -2.05f);
}
END_TEST

START_TEST(a_long_dribble_is_ended)
{
    const MotionRequest carry = {{3, 0}, .kicker.dribble = true, .touch_ball = true};
    world.game.dribbling = true;
    world.game.last_touch.robot = 1;
    world.game.dribble_from = vec2(-2.2f, 0);
    ck_assert(rule_on(carry).dribble && course.target.x < -1.3f);
    world.game.dribble_from = vec2(-2.75f, 0);
    ck_assert(!rule_on(carry).dribble && was_corrected_for(CORRECTION_DRIBBLING));
}
END_TEST

START_TEST(speed_is_cut_for_an_opponent_ahead)
{
    world.ours[1].state.velocity.x = 3;
    world.theirs[0] = (Robot){true, .state.position = {-0.8f, _i ? 0 : 3}};
    rule_on((MotionRequest){{3, 0}});
    ck_assert(was_corrected_for(CORRECTION_CRASH_SPEED) == _i && (course.limits.speed < 3) == _i);
}
END_TEST

START_TEST(reflexes_dribble_disarm_and_back_off)
{
    world.ours[1].has_ball = true;
    ck_assert(rule_on((MotionRequest){{-2, 0}, .touch_ball = true}).dribble);
    ck_assert(!rule_on((MotionRequest){{-2, 0}, .touch_ball = true, .let_go = true}).dribble);
    world.ours[1].has_ball = false;
    world.ball.state.position.y = 1;
    ck_assert_float_eq(rule_on(SHOOT).speed, 0);
    world.theirs[0] = (Robot){true, .state.position = {-1.82f, 0}};
    rule_on((MotionRequest){{0, 0}});
    ck_assert(was_corrected_for(CORRECTION_BACKING_OFF) && course.target.x < -2);
    rule_on((MotionRequest){{0, 0}, .touch_robots = true});
    ck_assert_float_eq(course.target.x, 0);
}
END_TEST

START_TEST(a_rogue_strategy_commits_no_foul_of_position_or_speed)
{
    Params params = params_defaults();
    params.simulator.division = DIVISION_B;
    const Rogue rogue = rogue_trial(&params, 12, 200 * SECOND);
    const Event banned[] = {EVENT_NEAR_THEIR_AREA, EVENT_NEAR_THE_KICK,   EVENT_SPEED_IN_STOP,
                            EVENT_INTERFERENCE,    EVENT_OUT_OF_POSITION, EVENT_DEFENDER_IN_AREA,
                            EVENT_TOUCH_IN_AREA,   EVENT_BALL_SPEED,      EVENT_CRASH};
    ck_assert_uint_ge(rogue.restarts, 8);
    ck_assert_uint_eq(rogue.trespasses, 0);
    for (size_t i = 0; i < COUNT_OF(banned); i++) {
        ck_assert_msg(rogue.tally.events[banned[i]] == 0, "%s", EVENT_KINDS[banned[i]].name);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, an_illegal_target_is_moved_and_the_reason_given, 0,
                        COUNT_OF(PLACES));
    tcase_add_test(tests, a_kick_on_the_run_is_softened);
    tcase_add_test(tests, a_restart_is_touched_once_and_not_dribbled);
    tcase_add_test(tests, a_long_dribble_is_ended);
    tcase_add_loop_test(tests, speed_is_cut_for_an_opponent_ahead, 0, 2);
    tcase_add_test(tests, reflexes_dribble_disarm_and_back_off);
    tcase_add_test(tests, a_rogue_strategy_commits_no_foul_of_position_or_speed);
}

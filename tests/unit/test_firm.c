/* Ball handling with a dribbler that keeps the ball through any move. */
#include "libshared/config/config.h"
#include "libshared/physics/robot.h"
#include "tests/support/lockstep.h"

static Bout bout;
static Pitch *const PITCH = &bout.simulator.pitch;
static Body *const ROBOT = &bout.simulator.pitch.robots[TEAM_BLUE][1];
static Intent order;

static void obey(const StrategyInput *in, Intent *intents)
{
    (void)in;
    intents[1] = order;
}

/* One robot on the centre spot, facing +x, and nothing else. */
static void set_up(void)
{
    static const Strategy OBEY = {"obey", obey};
    static Contender contenders[2] = {{{&OBEY}, "obey"}};
    Error error;
    ck_assert(config_load(SOURCE_DIR "/deploy/configs/erforce-rc2021.json",
                          &contenders[TEAM_BLUE].settings.params, &error));
    contenders[TEAM_BLUE].settings.params.robot.front = ROBOT_FRONT;
    ck_assert(bout_start(&bout, contenders, 9, NULL, &error));
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        PITCH->robots[i % 2][i / 2].present = false;
    }
    *ROBOT = (Body){.present = true};
    PITCH->ball.position = vec2(0.3f, 0);
    umpire_overrule(&bout.simulator.umpire, PITCH, CALL_FORCE_START);
    bout.simulator.umpire.held = true;
}

static float miss_of(Vec2 target)
{
    return fabsf(vec2_turn(vec2_sub(target, PITCH->ball.position), PITCH->ball.velocity));
}

/* From either side, and from well past the widest angle that can be redirected. */
START_TEST(a_pass_is_caught_and_sent_on_before_a_weak_dribbler_could_turn)
{
    const Vec2 from = vec2_polar((const float[]){0.5f, -1.2f, 2.0f}[_i], 3);
    order = (Intent){true, .skill = SKILL_REDIRECT, .target = {6, 0}};
    PITCH->ball = (BallState){.position = from};
    bout_play(&bout, SECOND);
    PITCH->ball = ball_kicked(from, vec2_scale(from, -5.5f / 3), 0, &PITCH->ball_model);
    PLAY_UNTIL(PITCH->touching[TEAM_BLUE], 1);
    const Nanos caught = bout.now;
    PLAY_UNTIL(ROBOT->kicks > 0, 1);
    ck_assert_float_lt(seconds(bout.now - caught), _i < 2 ? 0.3f : 0.45f);
    ck_assert_float_lt(miss_of(order.target), 0.05f);
}
END_TEST

START_TEST(a_ball_is_carried_sideways_and_kicked_true_on_the_run)
{
    const Vec2 aim = {6, 0.5f};
    order = (Intent){true, .skill = SKILL_DRIBBLE, .target = {0.3f, -0.75f}, .place = aim,
                     .kick.speed = 6};
    PLAY_UNTIL(pitch_senses_ball(PITCH, ROBOT) && ROBOT->state.velocity.y < -1, 3);
    ck_assert_float_lt(fabsf(ROBOT->state.heading), 0.5f);
    order = (Intent){true, .skill = SKILL_KICK, .target = aim};
    PLAY_UNTIL(ROBOT->kicks > 0, 1);
    ck_assert_float_lt(ROBOT->state.velocity.y, -0.3f);
    ck_assert_float_lt(miss_of(aim), 0.05f);
    ck_assert_float_lt(vec2_length(PITCH->ball.velocity), 6.5f);
}
END_TEST

START_TEST(the_world_keeps_up_with_an_about_turn)
{
    const Robot *seen = &bout.teams[TEAM_BLUE].tracking.frame.ours[1];
    bout_play(&bout, SECOND);
    order = (Intent){true, .skill = SKILL_MOTION, .motion.heading = 1.5f};
    float farthest = 0;
    for (int step = 0; step < 80; step++) {
        bout_play(&bout, SECOND / 100);
        farthest = maxf(farthest, seen->state.heading);
    }
    ck_assert_float_eq_tol(farthest, 1.5f, 0.07f);
}
END_TEST

START_TEST(a_robot_whose_ball_sensor_is_dead_still_kicks)
{
    static WorldFrame world;
    static DebugFrame debug;
    world = (WorldFrame){.game.phase = PHASE_PLAY, .state_ns = SECOND};
    world.ball = (Ball){.present = true, .state.position = {BALL_AT_MOUTH, 0}};
    world.ours[1] = (Robot){.present = true, .has_sensor = true};
    order = (Intent){true, .skill = SKILL_KICK, .target = {6, 0}};
    const SkillInput in = {&world, &world.ours[1].state,
                           &order, &bout.teams[TEAM_BLUE].tracking.settings.params.robot,
                           &debug, 1};
    SkillState state = {0};
    for (; skill_step(&state, &in).kicker.speed == 0; world.state_ns += SECOND / 100) {
        ck_assert_int_lt(world.state_ns, 2 * SECOND);
    }
    ck_assert_int_gt(world.state_ns, SECOND + SECOND / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_pass_is_caught_and_sent_on_before_a_weak_dribbler_could_turn, 0,
                        3);
    tcase_add_test(tests, a_ball_is_carried_sideways_and_kicked_true_on_the_run);
    tcase_add_test(tests, the_world_keeps_up_with_an_about_turn);
    tcase_add_test(tests, a_robot_whose_ball_sensor_is_dead_still_kicks);
}

#include "libshared/config/params.h"
#include "libshared/math/random.h"
#include "libshared/physics/robot.h"
#include "services/vision/camera_clock.h"
#include "services/world/world.h"
#include "tests/runner.h"
#include "tests/support/kick_trial.h"

#define PERIOD (15 * MILLISECOND)

static World world;
static GeometryFrame geometry;
static RefereeFrame referee;
static ParamsFrame settings;
static const WorldInput IN = {&geometry, &referee, &settings};
static WorldFrame out;
static DetectionsFrame frame;
static Random noise = {6};
static Nanos now = 100 * SECOND;

static void set_up(void)
{
    settings.params = params_defaults();
    settings.params.robot.command_delay_s = 0;
}

static Vec2 noisy(Vec2 position)
{
    const float x = random_normal(&noise, 0.001f);
    return vec2_add(position, vec2(x, random_normal(&noise, 0.001f)));
}

static void show_robot(Team team, Vec2 position)
{
    frame.robots[frame.robots_count++] =
        (RobotSighting){team, 2, noisy(position), 0.5f, 1, .has_heading = true};
}

static void show_ball(Vec2 position)
{
    frame.balls[frame.balls_count++] = (BallSighting){noisy(position), 1};
}

static void deliver(uint32_t camera, Nanos elapsed)
{
    now += elapsed;
    frame.camera = camera;
    frame.stamp = (Stamp){1, 0, now, now, now};
    referee.stamp.now_ns = now;
    world_observe(&world, &frame, &IN);
    world_step(&world, &IN, now, &out);
    frame = (DetectionsFrame){0};
}

START_TEST(a_robot_is_confirmed_carried_and_expired)
{
    for (int i = 0; i < 60; i++) {
        show_robot(TEAM_YELLOW, vec2(1.5f * seconds(i * PERIOD), 1));
        deliver(0, PERIOD);
        ck_assert(out.theirs[2].present == (i >= 2));
    }
    ck_assert_float_eq_tol(out.theirs[2].state.velocity.x, 1.5f, 0.1f);
    deliver(0, 100 * MILLISECOND);
    ck_assert_float_eq_tol(out.theirs[2].state.position.x, 1.5f * (59 * 0.015f + 0.1f), 0.02f);
    deliver(0, SECOND);
    ck_assert(!out.theirs[2].present);
}
END_TEST

START_TEST(cameras_that_disagree_make_no_false_velocity)
{
    for (int i = 0; i < 400; i++) {
        const float x = -1.5f + seconds(i * PERIOD / 2);
        const uint32_t camera = (uint32_t)i % 2;
        if (camera == 0 ? x < 0.4f : x > -0.4f) {
            show_robot(TEAM_BLUE, vec2(x, camera ? 0.05f : 0));
        }
        deliver(camera, PERIOD / 2);
        ck_assert(i < 40 || vec2_distance(out.ours[2].state.velocity, vec2(1, 0)) < 0.2f);
    }
    ck_assert_float_eq_tol(out.ours[2].state.position.y, 0.05f, 0.005f);
}
END_TEST

START_TEST(a_twin_pattern_does_not_steal_a_track)
{
    for (int i = 0; i < 60; i++) {
        if (i > 10) {
            show_robot(TEAM_BLUE, vec2(3, 3));
        }
        show_robot(TEAM_BLUE, vec2(1, 1));
        deliver(0, PERIOD);
    }
    ck_assert_float_lt(vec2_distance(out.ours[2].state.position, vec2(1, 1)), 0.01f);
}
END_TEST

START_TEST(a_kick_is_followed_past_phantoms_and_a_spare_ball)
{
    const BallModel model = ball_model_defaults();
    BallState ball = {.position = {-1, 0}};
    for (int i = 0; i < 60; i++) {
        ball = i == 30 ? ball_kicked(ball.position, vec2(5, 0), 0, &model) : ball;
        ball = ball_after(ball, &model, seconds(PERIOD));
        if (i > 5) {
            show_ball(vec2(0, 3.2f));
            show_ball(vec2_polar(random_between(&noise, -PI, PI), 3));
        }
        show_ball(ball.position);
        deliver(0, PERIOD);
        ck_assert(i < 3 || vec2_distance(out.ball.state.position, ball.position) < 0.03f);
        ck_assert(i < 34 || vec2_distance(out.ball.state.velocity, ball.velocity) < 0.25f);
    }
}
END_TEST

START_TEST(our_goal_is_at_minus_x_in_any_colour_and_side)
{
    const Team us = _i & 1 ? TEAM_YELLOW : TEAM_BLUE;
    settings.params.team.color = us;
    referee = (RefereeFrame){
        .stamp.seq = 1, .has_side = true, .blue_side = _i & 2 ? SIDE_POSITIVE : SIDE_NEGATIVE};
    const bool we_are_positive = _i == 1 || _i == 2;
    for (int i = 0; i < 5; i++) {
        show_robot(us, vec2(we_are_positive ? 4 : -4, 0));
        deliver(0, PERIOD);
    }
    ck_assert_float_eq_tol(out.ours[2].state.position.x, -4, 0.01f);
    ck_assert_float_eq_tol(out.ours[2].state.heading, we_are_positive ? 0.5f - PI : 0.5f, 0.01f);
}
END_TEST

START_TEST(commands_in_flight_move_our_robot_before_the_cameras_show_it)
{
    settings.params.robot.command_delay_s = 0.1f;
    for (int i = 0; i < 30; i++) {
        const CommandsFrame commands = {
            .stamp.now_ns = now,
            .robots[2] = {.present = true, .velocity = {i < 25 ? 0 : 0.3f, 0}}};
        world_note_commands(&world, &commands);
        show_robot(TEAM_BLUE, vec2(0, 0));
        deliver(0, PERIOD);
    }
    ck_assert_float_lt(vec2_distance(out.ours[2].state.velocity, vec2_polar(0.5f, 0.3f)), 0.02f);
}
END_TEST

static void command(Call call)
{
    referee = (RefereeFrame){.stamp.seq = 1,
                             .command = call,
                             .previous_command = referee.command,
                             .command_counter = referee.command_counter + 1};
}

static Phase phase_with_ball_at(float x)
{
    for (int i = 0; i < 20; i++) {
        show_ball(vec2(x, 0));
        deliver(0, PERIOD);
    }
    return out.game.phase;
}

START_TEST(a_restart_ends_when_the_ball_moves_and_silence_halts)
{
    ck_assert_int_eq(phase_with_ball_at(0), PHASE_HALT);
    command(CALL_KICKOFF_YELLOW);
    ck_assert_int_eq(phase_with_ball_at(0), PHASE_PREPARE_KICKOFF);
    command(CALL_NORMAL_START);
    ck_assert_int_eq(phase_with_ball_at(0), PHASE_KICKOFF);
    ck_assert(!out.game.ours);
    /* A referee may not count their nudge, so neither do we. */
    for (int i = 1; i <= 10; i++) {
        ck_assert_int_eq(phase_with_ball_at(0.01f * (float)i), PHASE_KICKOFF);
    }
    ck_assert_int_eq(phase_with_ball_at(0.2f), PHASE_PLAY);
    command(CALL_DIRECT_BLUE);
    ck_assert_int_eq(phase_with_ball_at(0.2f), PHASE_FREE_KICK);
    ck_assert(out.game.ours);
    world_step(&world, &IN, now + 1900 * MILLISECOND, &out);
    ck_assert_int_eq(out.game.phase, PHASE_FREE_KICK);
    world_step(&world, &IN, now + 2100 * MILLISECOND, &out);
    ck_assert_int_eq(out.game.phase, PHASE_HALT);
}
END_TEST

START_TEST(a_flood_of_packets_is_paced)
{
    int steps = 0;
    for (int i = 0; i < 10000; i++) {
        now += MILLISECOND / 10;
        world_observe(&world, &(DetectionsFrame){.stamp = {1, 0, now, now, now}}, &IN);
        if (now >= world_due(&world, &settings.params.world)) {
            world_step(&world, &IN, now, &out);
            steps++;
        }
    }
    ck_assert(steps >= 245 && steps <= 255);
}
END_TEST

static void show(Vec2 robot, const Vec2 *ball, int frames)
{
    for (int i = 0; i < frames; i++) {
        show_robot(TEAM_BLUE, robot);
        if (ball) {
            show_ball(*ball);
        }
        deliver(0, PERIOD);
    }
}

static Vec2 mouth_of(Vec2 robot)
{
    return robot_mouth(&(RobotState){.position = robot, .heading = 0.5f});
}

START_TEST(an_unseen_ball_stays_on_the_dribbler)
{
    const Vec2 ball = mouth_of(vec2(0, 0));
    show(vec2(0, 0), &ball, 20);
    for (int i = 0; i < 100; i++) {
        show(vec2(0, (float)(i * i) / 20000), NULL, 1);
    }
    ck_assert(out.ball.present && out.game.dribbling);
    ck_assert_float_lt(vec2_distance(out.ball.state.position, mouth_of(vec2(0, 0.49f))), 0.02f);
    ck_assert_float_lt(vec2_distance(out.game.dribble_from, ball), 0.02f);
}
END_TEST

START_TEST(the_light_barrier_finds_a_ball_that_no_camera_has_seen)
{
    show(vec2(1, 1), NULL, 10);
    ck_assert(!out.ball.present);
    for (int i = 0; i < 3; i++) {
        world_note_commands(&world, &(CommandsFrame){.stamp.now_ns = now,
                                                     .feedback[2] = {true, true, .heard_ns = now}});
        show(vec2(1, 1), NULL, 1);
    }
    ck_assert(out.ball.present);
    ck_assert_float_lt(vec2_distance(out.ball.state.position, mouth_of(vec2(1, 1))), 0.01f);
}
END_TEST

START_TEST(the_taker_of_a_free_kick_is_barred_even_after_a_restart)
{
    referee = (RefereeFrame){.stamp.seq = 1, .command = CALL_DIRECT_BLUE, .command_counter = 4};
    Vec2 ball = mouth_of(vec2(0, 0));
    show(vec2(0, 0), &ball, 20);
    for (int i = 0; i < 10; i++) {
        ball = vec2_add(ball, vec2_polar(0.5f, 0.04f));
        show(vec2(0, 0), &ball, 1);
    }
    const WorldFrame last = out;
    world_begin(&world, &last);
    show(vec2(0, 0), &ball, 10);
    ck_assert(out.game.ball_in_play);
    ck_assert_uint_eq(out.game.kicks, 1);
    ck_assert_uint_eq(out.game.barred, 1 << 2);
    for (int i = 0; i < 10; i++) {
        show_robot(TEAM_YELLOW, vec2_sub(ball, mouth_of(vec2(0, 0))));
        show(vec2(0, 0), &ball, 1);
    }
    ck_assert_uint_eq(out.game.last_touch.team, TEAM_YELLOW);
    ck_assert_uint_eq(out.game.barred, 0);
}
END_TEST

START_TEST(kicks_are_seen_and_chips_told_from_flat_ones)
{
    int prompt = 0;
    int landed = 0;
    for (uint32_t seed = 9000; seed < 9040; seed++) {
        const KickTrial flat = kick_trial(&settings.params, seed, false);
        prompt += flat.frames_to_detect == 1 || flat.frames_to_detect == 2;
        landed += kick_trial(&settings.params, seed, true).landing_error < 0.15f;
        ck_assert(!flat.taken_for_chip);
    }
    ck_assert_int_ge(prompt, 36);
    ck_assert_int_ge(landed, 34);
}
END_TEST

START_TEST(late_stamps_and_an_uncounted_frame_leave_the_beat_alone)
{
    CameraClock clock = {0};
    for (uint32_t number = 0; number < 400; number++) {
        const double taken_s = 50 + 0.0137 * (number + (number > 200));
        const double late_s =
            number > 20 && random_chance(&noise, 0.1f) ? random_between(&noise, 0, 0.011f) : 0;
        ck_assert_double_eq_tol(camera_clock_beat(&clock, taken_s + late_s, number), taken_s,
                                0.0005);
    }
    ck_assert_double_eq(camera_clock_beat(&clock, 3, 400), 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_unseen_ball_stays_on_the_dribbler);
    tcase_add_test(tests, the_light_barrier_finds_a_ball_that_no_camera_has_seen);
    tcase_add_test(tests, the_taker_of_a_free_kick_is_barred_even_after_a_restart);
    tcase_add_test(tests, kicks_are_seen_and_chips_told_from_flat_ones);
    tcase_add_test(tests, late_stamps_and_an_uncounted_frame_leave_the_beat_alone);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_robot_is_confirmed_carried_and_expired);
    tcase_add_test(tests, cameras_that_disagree_make_no_false_velocity);
    tcase_add_test(tests, a_twin_pattern_does_not_steal_a_track);
    tcase_add_test(tests, a_kick_is_followed_past_phantoms_and_a_spare_ball);
    tcase_add_loop_test(tests, our_goal_is_at_minus_x_in_any_colour_and_side, 0, 4);
    tcase_add_test(tests, commands_in_flight_move_our_robot_before_the_cameras_show_it);
    tcase_add_test(tests, a_restart_ends_when_the_ball_moves_and_silence_halts);
    tcase_add_test(tests, a_flood_of_packets_is_paced);
}

#include "libshared/config/params.h"
#include "services/radio/backends/backend.h"
#include "services/simulator/simulator.h"
#include "services/vision/vision.h"
#include "tests/runner.h"

#define START (100 * SECOND)

static Params params;
static Simulator simulator;
static Pitch *const PITCH = &simulator.pitch;
static Body *const ROBOT = &simulator.pitch.robots[TEAM_BLUE][1];
static Packet packet;

static void set_up(void)
{
    params = params_defaults();
    simulator_start(&simulator, &params.simulator, START);
    ROBOT->state = (RobotState){.position = {-1, 0}};
}

static void drive(Command command, float time_s)
{
    for (const Nanos end = PITCH->now + nanos(time_s); PITCH->now < end;) {
        ROBOT->command = command;
        ROBOT->commanded_ns = command.present ? PITCH->now : 0;
        pitch_step(PITCH, &params.simulator);
    }
}

START_TEST(robots_have_limited_grip_and_coast_when_unheard)
{
    PITCH->ball.position = vec2(0, 3);
    drive((Command){.present = true, .velocity = {2, 0}}, 0.2f);
    ck_assert_float_eq_tol(ROBOT->state.velocity.x, 1.2f, 0.03f);
    drive((Command){.present = true, .velocity = {2, 0}}, 0.3f);
    const float before = ROBOT->state.position.x;
    drive((Command){0}, 2);
    ck_assert_float_eq_tol(ROBOT->state.position.x - before, 1.17f, 0.03f);
}
END_TEST

START_TEST(robots_push_each_other_and_stop_at_walls)
{
    Body *other = &PITCH->robots[TEAM_YELLOW][1];
    ROBOT->state = (RobotState){.position = {0, 3}, .heading = PI / 2};
    other->state = (RobotState){.position = {0, 3.5f}};
    drive((Command){.present = true, .velocity = {1, 0}}, 0.8f);
    ck_assert_float_gt(other->state.position.y, 3.6f);
    ck_assert_float_gt(vec2_distance(ROBOT->state.position, other->state.position), 0.175f);
    drive((Command){.present = true, .velocity = {2, 0}}, 3);
    ck_assert_float_le(maxf(ROBOT->state.position.y, other->state.position.y), 4.7101f);
}
END_TEST

START_TEST(a_dribbler_holds_the_ball_and_a_kicker_sends_it)
{
    PITCH->ball.position = robot_mouth(&ROBOT->state);
    for (int i = 0; i <= 10; i++) {
        drive(
            (Command){.present = true, .velocity = {-0.05f * (float)i, 0}, .kicker.dribble = true},
            0.1f);
    }
    ck_assert(pitch_senses_ball(PITCH, ROBOT));
    ck_assert_float_lt(PITCH->ball.position.x, -1.1f);
    drive((Command){.present = true, .kicker = {.speed = 4, .chip = _i}}, 0.1f);
    ck_assert_uint_eq(ROBOT->kicks, 1);
    ck_assert_float_eq_tol(PITCH->ball.velocity.x, _i ? 2.83f : 3.62f, 0.12f);
    ck_assert((PITCH->ball.height > ROBOT_HEIGHT) == _i);
}
END_TEST

START_TEST(a_ball_rebounds_from_a_robot_that_a_chip_clears)
{
    PITCH->ball = ball_kicked(vec2(-2, 0), vec2(3, 0), _i ? 3 : 0, &PITCH->ball_model);
    drive((Command){.present = true}, 0.5f);
    ck_assert((PITCH->ball.velocity.x > 0) == _i);
}
END_TEST

/* Over 20 s of a still scene, the share of camera 0's frames that show the ball. */
static float ball_sightings(float *robot_noise)
{
    static Vision vision;
    float frames = 0;
    float sightings = 0;
    float squares = 0;
    const Vec2 ball = PITCH->ball.position;
    for (RecordType type;
         simulator_next(&simulator, &params.simulator, START + 20 * SECOND, &packet, &type);) {
        DetectionsFrame seen;
        PITCH->ball.position = ball;
        if (type == RECORD_VISION &&
            vision_step(&vision, &packet, packet.arrival_ns, &seen).has_detections &&
            !seen.camera) {
            frames++;
            sightings +=
                (float)(seen.balls_count && vec2_distance(seen.balls[0].position, ball) < 0.01f);
            squares += square(seen.robots[1].position.y);
        }
    }
    ck_assert_float_eq_tol(frames / 20, 66.7f, 0.5f);
    *robot_noise = sqrtf(squares / frames);
    return sightings / frames;
}

START_TEST(cameras_are_noisy_and_lose_the_ball_behind_a_robot)
{
    /* Camera 0 hangs over x = -3.3, so this robot's back casts its shadow towards +x. */
    ROBOT->state.heading = PI;
    PITCH->ball.position = vec2(_i ? -0.885f : -0.8f, 0);
    float noise = 0;
    ck_assert_float_eq_tol(ball_sightings(&noise), _i ? 0 : 0.95f, 0.02f);
    ck_assert_float_eq_tol(noise, 0.0013f, 0.0001f);
}
END_TEST

START_TEST(a_late_simulator_obeys_no_command_before_it_was_sent)
{
    CommandsFrame commands = {.robots[1] = {true, .velocity = {1, 0}}};
    params.simulator.lost_commands = 0;
    ck_assert(ROBOT_CONTROL.encode(&(Exchange){&(Dialogue){0}, &params, &commands}, 0, &packet));
    packet.arrival_ns = START + 50 * MILLISECOND;
    simulator_command(&simulator, &params.simulator, TEAM_BLUE, &packet);
    for (int step = 1; step <= 2; step++) {
        for (RecordType type; simulator_next(&simulator, &params.simulator,
                                             START + step * (40 * MILLISECOND), &packet, &type);) {
        }
        ck_assert_int_eq(ROBOT->state.velocity.x > 0, step == 2);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, robots_have_limited_grip_and_coast_when_unheard);
    tcase_add_test(tests, robots_push_each_other_and_stop_at_walls);
    tcase_add_test(tests, a_late_simulator_obeys_no_command_before_it_was_sent);
    tcase_add_loop_test(tests, a_dribbler_holds_the_ball_and_a_kicker_sends_it, 0, 2);
    tcase_add_loop_test(tests, a_ball_rebounds_from_a_robot_that_a_chip_clears, 0, 2);
    tcase_add_loop_test(tests, cameras_are_noisy_and_lose_the_ball_behind_a_robot, 0, 2);
}

/* A robot's own sensors, from their packets to the world and the chart. */
#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "libshared/math/random.h"
#include "libshared/physics/robot.h"
#include "services/vision/onboard.h"
#include "services/world/onboard/navigator.h"
#include "tests/runner.h"
#include "tests/support/bytes.h"

static Navigator navigator;
static ParamsFrame settings;
static MapFrame map;
static RefereeFrame referee;
static const NavigatorInput IN = {&map, &referee, &settings};
static WorldFrame world;
static Nanos now;

static void begin(void)
{
    static const ChartFrame BLANK;
    settings.params = params_defaults();
    settings.params.simulator.division = DIVISION_B;
    now = 100 * SECOND;
    navigator_begin(&navigator, &IN, &(WorldFrame){0}, &BLANK, now);
}

/* With odometry at its origin, unless the frame has some. */
static void observe(ObservationFrame frame)
{
    now += 40 * MILLISECOND;
    frame.stamp = (Stamp){.capture_ns = now, .arrival_ns = now};
    frame.odometry.present = true;
    navigator_observe(&navigator, &frame, &IN);
    navigator_step(&navigator, &IN, now, &world);
}

static Look ball_at(float range, float doubt, float confidence)
{
    return (Look){true, .sights_count = 1,
                  .sights = {{THING_BALL, range, 0, doubt, 0.01f, confidence}}};
}

/* Each flaw is one way for the packet to be wrong; 0 is none. */
static Packet *packet_with(int flaw)
{
    Bytes blob = {0};
    put_varint(&blob, 1, flaw == 1 ? 7 : 3);
    put_float(&blob, 2, flaw == 2 ? NAN : 2.5f);
    put_float(&blob, 3, 0.25f);
    put_float(&blob, 4, flaw == 3 ? 0 : 0.1f);
    put_float(&blob, 5, 0.01f);
    Bytes picture = {0};
    put_varint(&picture, 1, flaw == 4 ? 2 : 1);
    put_float(&picture, 2, -1);
    put_message(&picture, 3, &blob);
    Bytes wheels = {0};
    put_float(&wheels, 2, flaw == 5 ? INFINITY : 4);
    put_float(&wheels, 5, 0.5f);
    Bytes sonar = {0};
    put_varint(&sonar, 1, flaw == 6 ? 8 : 7);
    put_float(&sonar, 2, 1.5f);
    Bytes message = {0};
    put_varint(&message, 1, flaw == 7 ? 2 : 1);
    put_varint(&message, 2, flaw == 8);
    put_float(&message, 3, flaw == 9 ? -1 : 0.125f);
    put_message(&message, 4, &wheels);
    put_message(&message, 5, &picture);
    put_message(&message, 6, &sonar);
    return packet_of(&message, 0, SECOND);
}

START_TEST(a_detectors_packet_is_read_as_documented_or_refused)
{
    static Vision vision;
    ObservationFrame frame;
    begin();
    const Verdict verdict =
        vision_onboard_step(&vision, &settings.params.onboard, packet_with(_i), SECOND, &frame);
    ck_assert_int_eq(verdict, _i == 0   ? PACKET_ACCEPTED
                              : _i == 7 ? PACKET_UNKNOWN
                              : _i == 8 ? PACKET_RIVAL
                                        : PACKET_INVALID);
    if (_i == 0) {
        const Look *look = &frame.looks[LENS_PANNING];
        ck_assert_int_eq(frame.stamp.capture_ns, 875 * MILLISECOND);
        ck_assert(frame.odometry.state.position.x == 4 && frame.odometry.state.velocity.x == 0.5f);
        ck_assert(!frame.looks[LENS_FIXED].present && look->pan == -1 && look->sights_count == 1);
        ck_assert(look->sights[0].thing == THING_THEIR_LEFT_POST &&
                  look->sights[0].confidence == 1);
        ck_assert(frame.echoes[0].sonar == 7 && frame.echoes[0].range == 1.5f);
    }
}
END_TEST

START_TEST(the_surer_camera_has_the_greater_say)
{
    begin();
    for (int i = 0; i < 10; i++) {
        observe((ObservationFrame){
            .looks = {ball_at(2.2f, 0.1f, _i ? 1 : 0.2f), ball_at(2, 0.1f, _i ? 0.2f : 1)}});
    }
    ck_assert(world.ball.present);
    ck_assert_float_eq_tol(world.ball.state.position.x, _i ? 2.167f : 2.033f, 0.02f);
}
END_TEST

START_TEST(a_phantom_is_not_believed_and_a_ball_that_has_gone_is_dropped)
{
    begin();
    observe((ObservationFrame){.looks = {ball_at(3, 0.1f, 0.6f)}});
    ck_assert(!world.ball.present);
    for (int i = 0; i < 5; i++) {
        observe((ObservationFrame){.looks = {ball_at(1, 0.03f, 1)}});
    }
    for (int i = 0; i < 25; i++) {
        observe((ObservationFrame){.looks[LENS_PANNING] = {true, .pan = 2}});
    }
    ck_assert(world.ball.present && fabsf(world.ball.state.position.x - 1) < 0.05f);
    for (int i = 0; i < 5; i++) {
        observe((ObservationFrame){.looks = {{true}}});
    }
    ck_assert(!world.ball.present);
}
END_TEST

START_TEST(the_goals_tell_where_it_is_from_anywhere)
{
    Random random = {(uint64_t)_i};
    const Field field = field_of(DIVISION_B);
    const RobotState robot = {random_point(&random, vec2(3.5f, 2.5f)),
                              .heading = random_between(&random, -PI, PI)};
    begin();
    for (uint32_t i = 0; i < 200; i++) {
        const Thing post = THING_THEIR_LEFT_POST + i % 4;
        const Vec2 local = robot_local(&robot, post_position(&field, post));
        const Sight sight = {post,
                             vec2_length(local) + random_normal(&random, 0.1f),
                             vec2_angle(local) + random_normal(&random, 0.01f),
                             0.1f,
                             0.01f,
                             1};
        observe((ObservationFrame){.looks = {{true, .sights_count = 1, .sights = {sight}}}});
    }
    ck_assert_float_lt(vec2_distance(world.ours[0].state.position, robot.position), 0.2f);
    ck_assert_float_lt(fabsf(angle_wrap(world.ours[0].state.heading - robot.heading)), 0.06f);
}
END_TEST

START_TEST(a_count_that_starts_afresh_moves_nothing)
{
    begin();
    observe((ObservationFrame){.odometry = {.epoch = 1, .state.position = {50, 0}}});
    observe((ObservationFrame){.odometry = {.epoch = 1, .state.position = {50.1f, 0}}});
    observe((ObservationFrame){.odometry = {.epoch = 2, .state = {{50, 0}, .heading = 1}}});
    observe((ObservationFrame){.odometry = {.epoch = 2}});
    ck_assert_float_eq_tol(world.ours[0].state.position.x, 0.1f, 1e-3f);
    ck_assert_float_eq(world.ours[0].state.heading, 0);
}
END_TEST

START_TEST(dempsters_rule_shares_out_the_conflict)
{
    const Masses both = masses_combined((Masses){0.6f, 0}, (Masses){0, 0.5f});
    ck_assert_float_eq_tol(both.occupied, 0.3f / 0.7f, 1e-6f);
    ck_assert_float_eq_tol(both.empty, 0.2f / 0.7f, 1e-6f);
    ck_assert_float_eq_tol(masses_combined((Masses){0.6f, 0}, (Masses){0.5f, 0}).occupied, 0.8f,
                           1e-6f);
}
END_TEST

START_TEST(the_chart_changes_its_mind_about_a_thing_that_moves)
{
    static const ChartFrame BLANK;
    Evidence *evidence = &navigator.evidence;
    const ChartFrame *chart = &evidence->chart;
    const Beam beam = {{0, 0}, {1, 0}};
    evidence_begin(evidence, vec2(-3, -3), vec2(3, 3), &BLANK);
    ck_assert(!evidence_hear(evidence, beam, 0.5f, 0.6f, false));
    ck_assert_int_eq(chart_mark(chart, chart_cell_at(chart, vec2(0.6f, 0))), MARK_OCCUPIED);
    ck_assert_int_eq(chart_mark(chart, chart_cell_at(chart, vec2(0.3f, 0))), MARK_EMPTY);
    ck_assert_int_eq(chart_mark(chart, chart_cell_at(chart, vec2(0.9f, 0))), MARK_UNKNOWN);
    for (int i = 0; i < 12; i++) {
        evidence_hear(evidence, beam, 0.5f, 2, false);
    }
    ck_assert_int_eq(chart_mark(chart, chart_cell_at(chart, vec2(0.6f, 0))), MARK_EMPTY);
    ck_assert(evidence_hear(evidence, beam, 0.5f, 1, false));
}
END_TEST

START_TEST(a_sonar_hears_a_wall_square_on_and_an_edge_but_not_a_slant)
{
    const Wall wall = {{2, -50}, {2, 50}};
    const Reflection square_on = sonar_reflect((Beam){.axis = vec2_polar(0.2f, 1)}, 0.5f, &wall, 1);
    ck_assert(square_on.square && fabsf(square_on.range - 2) < 1e-4f);
    ck_assert_float_eq_tol(
        sonar_reflect((Beam){.axis = vec2_polar(0.75f, 1)}, 0.5f, &wall, 1).range, 2 / cosf(0.5f),
        1e-3f);
    ck_assert(isinf(sonar_reflect((Beam){.axis = vec2_polar(1.3f, 1)}, 0.5f, &wall, 1).range));
    ck_assert(isinf(sonar_reflect((Beam){.axis = {-1, 0}}, 0.5f, &wall, 1).range));
    ck_assert_float_eq(
        sonar_reflect((Beam){.axis = {1, 0}}, 0.5f, &(Wall){{1, 0}, {3, 0}}, 1).range, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_detectors_packet_is_read_as_documented_or_refused, 0, 10);
    tcase_add_loop_test(tests, the_surer_camera_has_the_greater_say, 0, 2);
    tcase_add_test(tests, a_phantom_is_not_believed_and_a_ball_that_has_gone_is_dropped);
    tcase_add_loop_test(tests, the_goals_tell_where_it_is_from_anywhere, 0, 20);
    tcase_add_test(tests, a_count_that_starts_afresh_moves_nothing);
    tcase_add_test(tests, dempsters_rule_shares_out_the_conflict);
    tcase_add_test(tests, the_chart_changes_its_mind_about_a_thing_that_moves);
    tcase_add_test(tests, a_sonar_hears_a_wall_square_on_and_an_edge_but_not_a_slant);
}

#include "libshared/league/field.h"
#include "libshared/math/random.h"
#include "libshared/physics/intercept.h"
#include "libshared/physics/trajectory.h"
#include "tests/runner.h"

static const Limits LIMITS = {3, 3};

START_TEST(a_straight_move_takes_the_textbook_time)
{
    const RobotState still = {0};
    ck_assert_float_eq_tol(time_to_reach(&still, vec2(0, 0.75f), LIMITS), 1, 1e-3f);
    ck_assert_float_eq_tol(time_to_reach(&still, vec2(-6, 0), LIMITS), 3, 1e-3f);
    ck_assert_float_eq_tol(time_to_reach(&still, vec2(0, 0), LIMITS), 0, 3e-3f);
    /* A second to stop 1.5 m on, then 1.5 m back. */
    const RobotState fast = {.velocity = {3, 0}};
    ck_assert_float_eq_tol(time_to_reach(&fast, vec2(0, 0), LIMITS), 1 + sqrtf(2), 3e-3f);
}
END_TEST

START_TEST(every_move_arrives_within_the_limits_and_replans_to_itself)
{
    Random random = {3};
    for (int i = 0; i < 20000; i++) {
        const Limits limits = {random_between(&random, 0.5f, 5), random_between(&random, 1, 8)};
        const Motion start = {.velocity = vec2_polar(random_between(&random, -PI, PI),
                                                     random_between(&random, 0, limits.speed))};
        const Vec2 target =
            vec2_polar(random_between(&random, -PI, PI), expf(random_between(&random, -8, 2.5f)));
        const Trajectory path = trajectory_to(start, target, limits);
        const float duration_s = trajectory_duration(&path);
        bool drivable =
            vec2_distance(trajectory_at(&path, duration_s + 1).position, target) < 1e-4f;
        float time_s = 0;
        for (uint32_t s = 0; s < path.segments_count; s++) {
            time_s += path.segments[s].duration_s;
            drivable &= vec2_length(path.segments[s].acceleration) < limits.acceleration * 1.01f &&
                        vec2_length(trajectory_at(&path, time_s).velocity) < limits.speed * 1.001f;
        }
        const Trajectory rest = trajectory_to(trajectory_at(&path, duration_s / 3), target, limits);
        if (!drivable || trajectory_duration(&rest) > 2 * duration_s / 3 + 0.02f) {
            ck_abort_msg("case %d fails", i);
        }
    }
}
END_TEST

START_TEST(a_kicked_ball_slides_and_then_rolls)
{
    const BallModel model = ball_model_defaults();
    const BallState kicked = ball_kicked(vec2(0, 0), vec2(2, 0), 0, &model);
    ck_assert_float_eq_tol(ball_after(kicked, &model, 0.1f).velocity.x, 2 - 0.39f, 1e-4f);
    const float slid = (4 - square(1.38f)) / (2 * 3.9f);
    const float rolled = square(1.38f) / (2 * 0.35f);
    const BallState stopped = ball_after(kicked, &model, 100);
    ck_assert_float_eq_tol(stopped.position.x, slid + rolled, 1e-3f);
    ck_assert_float_eq_tol(stopped.velocity.x, 0, 1e-6f);
}
END_TEST

START_TEST(a_chip_flies_the_same_in_one_step_or_many)
{
    const BallModel model = ball_model_defaults();
    const BallState chipped = ball_kicked(vec2(0, 0), vec2(3, 0), 3, &model);
    ck_assert_float_eq_tol(ball_after(chipped, &model, 3 / GRAVITY).height, 9 / (2 * GRAVITY),
                           1e-4f);
    BallState stepped = chipped;
    for (int i = 0; i < 800; i++) {
        stepped = ball_after(stepped, &model, 0.0025f);
    }
    const BallState leapt = ball_after(chipped, &model, 2);
    ck_assert_uint_ge(leapt.bounces, 2);
    ck_assert_float_eq(leapt.height, 0);
    ck_assert_float_eq_tol(stepped.position.x, leapt.position.x, 5e-3f);
}
END_TEST

START_TEST(a_passing_ball_is_met_on_its_path_and_in_time)
{
    WorldFrame world = {.field = field_of(DIVISION_A), .ball_model = ball_model_defaults()};
    world.ball.state = ball_kicked(vec2(-4, 0), vec2(3, 0), 0, &world.ball_model);
    const RobotState robot = {.position = {0, 1}};
    const Intercept meet = intercept_earliest(&world, &robot, LIMITS);
    const BallState then = ball_after(world.ball.state, &world.ball_model, meet.time_s);
    ck_assert_float_lt(vec2_distance(then.position, meet.point), 1e-3f);
    ck_assert_float_eq_tol(time_to_reach(&robot, meet.point, LIMITS), meet.time_s, 0.1f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_straight_move_takes_the_textbook_time);
    tcase_add_test(tests, every_move_arrives_within_the_limits_and_replans_to_itself);
    tcase_add_test(tests, a_kicked_ball_slides_and_then_rolls);
    tcase_add_test(tests, a_chip_flies_the_same_in_one_step_or_many);
    tcase_add_test(tests, a_passing_ball_is_met_on_its_path_and_in_time);
}

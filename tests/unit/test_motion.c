/* Timed arrival, teammates, wheels and the controllers. */
#include "libshared/config/params.h"
#include "libshared/physics/robot.h"
#include "libshared/physics/wheels.h"
#include "services/planner/planners/trajectory/search.h"
#include "services/radio/controller.h"
#include "tests/runner.h"
#include "tests/support/motion_trials.h"

#define STEP 0.01f

static Course course;

static void open_field(Vec2 velocity, Vec2 target)
{
    course = (Course){.start.velocity = velocity,
                      .target = target,
                      .limits = {3, 3},
                      .robot_radius = ROBOT_RADIUS,
                      .walls.half = {20, 20},
                      .prediction_s = INFINITY};
}

typedef struct {
    float miss, time_s;
    Vec2 velocity;
} Nearest;

/* Replans at every step, checks the limits, and returns the first nearest approach to the target.
 */
static Nearest drive(void)
{
    Search search = {0};
    Nearest nearest = {INFINITY};
    for (int step = 0; step < 900; step++) {
        const Route route = search_route(&search, &course, kernels_best(), STEP);
        const Motion next = trajectory_at(&route.trajectory, STEP);
        ck_assert(vec2_length(next.velocity) < 3.001f &&
                  vec2_distance(next.velocity, course.start.velocity) < 3.003f * STEP);
        const float miss = segment_distance(course.start.position, next.position, course.target);
        if (miss < nearest.miss - 1e-4f && nearest.miss > 0.002f) {
            nearest = (Nearest){miss, (float)(step + 1) * STEP, next.velocity};
        }
        course.start = next;
        course.arrival_s -= STEP;
    }
    return nearest;
}

START_TEST(a_target_is_crossed_at_the_velocity_asked_for)
{
    Random random = {3};
    for (int i = 0; i < 30; i++) {
        open_field(random_point(&random, vec2(1.5f, 1.5f)),
                   vec2(3, random_between(&random, -2, 2)));
        course.velocity = random_point(&random, vec2(1.4f, 1.4f));
        const Nearest nearest = drive();
        ck_assert_msg(nearest.miss < 0.01f &&
                          vec2_distance(nearest.velocity, course.velocity) < 0.15f,
                      "case %d", i);
        ck_assert_float_lt(vec2_length(course.start.velocity), 1e-3f);
    }
}
END_TEST

START_TEST(a_target_is_reached_at_the_time_asked_for)
{
    /* To rest on it takes 1.15 s, and to cross it 0.82 s. */
    open_field(vec2(0, 0), vec2(1, 0));
    const float wanted_s = course.arrival_s = _i ? 3 : 0.9f;
    const Nearest nearest = drive();
    ck_assert_float_eq_tol(nearest.time_s, wanted_s, 0.06f);
    ck_assert((vec2_length(nearest.velocity) > 1) == !_i);
}
END_TEST

START_TEST(a_robot_inside_an_obstacle_leaves_by_the_near_side)
{
    open_field(vec2(0, 0), vec2(4, 0));
    course.boxes[course.box_count++] = (Box){{1.3f, 0}, {1.5f, 1}};
    Search search = {0};
    for (int step = 0; step < 80; step++) {
        const Route route = search_route(&search, &course, kernels_best(), STEP);
        course.start = trajectory_at(&route.trajectory, STEP);
    }
    ck_assert_float_gt(box_distance(course.boxes[0], course.start.position), ROBOT_RADIUS);
}
END_TEST

START_TEST(a_teammates_plan_is_avoided_unless_it_can_give_way)
{
    open_field(vec2(0, 0), vec2(4, 0));
    const Trajectory mine = trajectory_to(course.start, course.target, course.limits);
    const Trajectory crossing = trajectory_to((Motion){{2, -2}}, vec2(2, 2), course.limits);
    Trace trace = {.yields_from_s = 0.3f};
    kernels_best()->trace(&trace, &crossing, 0);
    course.mates[course.mate_count++] = (Mate){&trace, _i};
    ck_assert(isinf(kernels_best()->assess(&course, &mine, INFINITY).contact_s) == _i);
}
END_TEST

START_TEST(saturation_keeps_the_direction)
{
    RobotParams robot = params_defaults().robot;
    robot.wheels = (uint32_t)_i;
    const Wheels wheels = wheels_of(&robot);
    const Twist wanted = {{4, -3}, 20};
    const Twist given = wheels_saturate(&wheels, wanted);
    float fastest = 0;
    for (uint32_t i = 0; i < wheels.count; i++) {
        fastest = maxf(fastest, fabsf(wheel_speed(&wheels, i, given)));
        ck_assert_float_eq_tol(wheel_speed(&wheels, i, (Twist){.spin = 10}), 10 * robot.wheel_arm,
                               1e-5f);
    }
    ck_assert_float_eq_tol(fastest, robot.max_wheel_speed, 1e-4f);
    ck_assert_float_eq_tol(given.velocity.y / given.velocity.x, -0.75f, 1e-5f);
    ck_assert_float_eq_tol(given.spin / given.velocity.x, 5, 1e-4f);
    ck_assert_float_eq(wheels_saturate(&wheels, (Twist){{1, 1}, 1}).spin, 1);
}
END_TEST

START_TEST(only_pure_fuzzy_control_leaves_a_steady_error)
{
    const Gains gains = {8, 10, 0.2f, 0.05f, 0.6f, 0.15f};
    float error = 0.06f;
    float learned = 0;
    float rate = 0;
    for (int step = 0; step < 1000; step++) {
        rate = 0.05f - controller_step((Control)_i, &gains, &learned, error, rate, STEP);
        error += rate * STEP;
    }
    ck_assert(_i == CONTROL_FUZZY ? error > 0.004f && error < 0.02f : fabsf(error) < 1e-4f);
}
END_TEST

START_TEST(a_team_crosses_swerving_opponents_on_its_plans)
{
    const Params params = params_defaults();
    const Traffic traffic = traffic_trial(&params, 77, 20 * SECOND);
    ck_assert_uint_gt(traffic.crossings, 45);
    ck_assert_uint_eq(traffic.crash_fouls, 0);
    ck_assert_float_lt(traffic.error_at_speed, 0.02f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_target_is_crossed_at_the_velocity_asked_for);
    tcase_add_loop_test(tests, a_target_is_reached_at_the_time_asked_for, 0, 2);
    tcase_add_test(tests, a_robot_inside_an_obstacle_leaves_by_the_near_side);
    tcase_add_loop_test(tests, a_teammates_plan_is_avoided_unless_it_can_give_way, 0, 2);
    tcase_add_loop_test(tests, saturation_keeps_the_direction, 3, 5);
    tcase_add_loop_test(tests, only_pure_fuzzy_control_leaves_a_steady_error, 0, 3);
    tcase_add_test(tests, a_team_crosses_swerving_opponents_on_its_plans);
}

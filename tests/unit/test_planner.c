#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "services/cli/plan/trial.h"
#include "services/planner/planner.h"
#include "tests/runner.h"
#include "tests/support/bezier_scenes.h"

#define NOW (100 * SECOND)

static Course course;
static Trial trial;

/* Across the field, through a crowd that is half on the move. Neither end is ever crowded. */
static void make_course(Random *random)
{
    course = (Course){.start = {{-3, random_between(random, -1, 1)}, {0, 0}},
                      .target = {3, random_between(random, -1, 1)},
                      .limits = {3, 3},
                      .robot_radius = ROBOT_RADIUS,
                      .walls.half = {4, 3},
                      .boxes = {{{0, random_between(random, -2, 2)}, {0.3f, 0.6f}}},
                      .box_count = 1,
                      .margin = 0.004f,
                      .prediction_s = INFINITY};
    for (int i = 0; i < 20; i++) {
        const float x = random_between(random, -2, 2);
        const float y = random_between(random, -2, 2);
        course_add_disc(&course, vec2(x, y), vec2(0, i % 2 ? random_between(random, -2, 2) : 0),
                        ROBOT_RADIUS);
    }
}

static void run(Trial *result, const Kernels *kernels)
{
    const Params params = params_defaults();
    trial_run(result, &course, &(Conditions){&params, kernels, true});
}

START_TEST(a_crowd_is_crossed_quickly_and_without_contact)
{
    Random random = {7};
    int steps = 0;
    for (int i = 0; i < 100; i++) {
        make_course(&random);
        run(&trial, kernels_best());
        ck_assert_msg(trial.arrived && !trial.collided, "scene %d", i);
        steps += trial.point_count;
    }
    /* An empty field takes 3 s and a little. */
    ck_assert_int_lt(steps / 100, 330);
}
END_TEST

START_TEST(each_published_planner_crosses_the_crowd)
{
    Params params = params_defaults();
    params.planner.method = (Method)_i;
    Random random = {9};
    int arrivals = 0;
    int collisions = 0;
    for (uint64_t i = 0; i < 30; i++) {
        make_course(&random);
        trial_run(&trial, &course, &(Conditions){&params, kernels_best(), true, i});
        arrivals += trial.arrived;
        collisions += trial.collided;
        /* A hand-over that oscillated would come round every few steps. */
        ck_assert_int_le(trial.takeovers, 1 + (uint32_t)trial.steps / 50);
    }
    ck_assert_int_ge(arrivals, _i == METHOD_POTENTIAL_FIELD ? 15 : 30);
    ck_assert_int_le(collisions, 1);
}
END_TEST

START_TEST(the_genetic_search_does_as_well_as_its_paper)
{
    const BezierTrial found = bezier_trial(_i, MERIT_PAPER, 1);
    ck_assert_double_gt(found.median.gap, 0);
    ck_assert_double_le(found.median.length, found.paper.length);
    ck_assert_double_le(found.median.time_s, found.paper.time_s);
    ck_assert_double_le(bezier_trial(_i, MERIT_TIME, 1).median.time_s, found.paper.time_s);
}
END_TEST

START_TEST(a_differential_robot_keeps_to_its_wheels)
{
    Params params = params_defaults();
    params.robot.drive = DRIVE_DIFFERENTIAL;
    Random random = {10};
    for (int i = 0; i < 20; i++) {
        make_course(&random);
        course.discs.count = 0;
        course.start.velocity = random_point(&random, vec2(1, 1));
        trial_run(&trial, &course, &(Conditions){&params, kernels_best(), true});
        ck_assert_msg(trial.arrived && !trial.collided, "scene %d", i);
        for (const Vec2 *at = trial.points + 2; at < trial.points + trial.point_count; at++) {
            const Vec2 before = vec2_sub(at[-1], at[-2]);
            const Vec2 after = vec2_sub(at[0], at[-1]);
            const float speed = minf(vec2_length(before), vec2_length(after)) / TRIAL_STEP_S;
            const float spin = speed > 0.3f ? fabsf(vec2_turn(before, after)) / TRIAL_STEP_S : 0;
            ck_assert_float_le(speed + spin * params.robot.wheel_arm,
                               1.05f * params.robot.max_wheel_speed);
            ck_assert_float_le(speed * spin, 1.05f * course.limits.acceleration);
        }
    }
}
END_TEST

START_TEST(the_vector_and_portable_paths_give_the_same_bits)
{
    static Trial portable;
    Random random = {8};
    for (int i = 0; i < 20; i++) {
        make_course(&random);
        run(&trial, kernels_best());
        run(&portable, &KERNELS_PORTABLE);
        ck_assert_int_eq(trial.point_count, portable.point_count);
        ck_assert_mem_eq(trial.points, portable.points, (size_t)trial.point_count * sizeof(Vec2));
    }
}
END_TEST

START_TEST(a_fast_crossing_between_samples_is_seen)
{
    course = (Course){.limits = {3, 3}, .walls.half = {9, 9}, .prediction_s = INFINITY};
    course_add_disc(&course, vec2(0.12f, -1.2f), vec2(0, 30), 0.02f);
    const Trajectory path = {.velocity = {3, 0}, .segments_count = 1, .segments = {{{0, 0}, 1}}};
    ck_assert_float_eq(kernels_best()->assess(&course, &path, INFINITY).contact_s, 0);
    course.discs.x[0] = 0.2f;
    ck_assert_float_eq(kernels_best()->assess(&course, &path, INFINITY).penalty, 0);
}
END_TEST

static Planner planner;
static WorldFrame world;
static IntentFrame intents;
static ParamsFrame settings;

static const RobotPlan *plan_for(uint32_t id, Phase phase, Intent intent, Nanos intent_age)
{
    settings.params = params_defaults();
    world = (WorldFrame){.state_ns = NOW,
                         .game.phase = phase,
                         .field = field_of(DIVISION_A),
                         .ball_model = ball_model_defaults(),
                         .ball = {.present = true, .state.position = {1, 1}}};
    world.ours[id] = (Robot){.present = true, .state.position = {-2, -1}};
    intent.present = true;
    intents = (IntentFrame){.stamp = {1, 0, NOW - intent_age}};
    intents.robots[id] = intent;
    planner = (Planner){.kernels = kernels_best()};
    planner_step(&planner, &(PlannerInput){&world, &intents, &settings}, NOW);
    return &planner.plan.robots[id];
}

START_TEST(only_the_keeper_may_enter_our_area)
{
    const Intent inside = {.skill = SKILL_GO_TO, .target = {-5, 0}};
    ck_assert_float_eq(plan_for(0, PHASE_PLAY, inside, 0)->target.x, -5);
    ck_assert_float_gt(plan_for(1, PHASE_PLAY, inside, 0)->target.x, -4.2f + ROBOT_RADIUS);
    ck_assert_int_eq(planner.progress.robots[1].corrections[0], CORRECTION_DEFENSE_AREA);
}
END_TEST

START_TEST(a_stoppage_keeps_robots_slow_and_away_from_the_ball)
{
    const Intent greedy = {.skill = SKILL_MOTION,
                           .motion = {.position = {1, 1}, .kicker.speed = 5, .touch_ball = true}};
    const RobotPlan *plan = plan_for(1, PHASE_STOP, greedy, 0);
    ck_assert_float_gt(vec2_distance(plan->target, vec2(1, 1)), 0.59f);
    ck_assert_float_lt(vec2_length(trajectory_at(&plan->path, 1).velocity), 1.5f);
    ck_assert_float_eq(plan->kicker.speed, 0);
    ck_assert(!plan_for(1, PHASE_HALT, greedy, 0)->present);
}
END_TEST

START_TEST(old_intents_give_way_to_the_fallback)
{
    const Intent away = {.skill = SKILL_GO_TO, .target = {2, -2}};
    ck_assert_float_eq(plan_for(1, PHASE_PLAY, away, 490 * MILLISECOND)->target.x, 2);
    ck_assert_float_eq(plan_for(1, PHASE_PLAY, away, 510 * MILLISECOND)->target.x, -2);
    ck_assert_float_lt(plan_for(0, PHASE_PLAY, away, 510 * MILLISECOND)->target.x, -5.5f);
    ck_assert_int_eq(planner.plan.authority, AUTHORITY_FALLBACK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_crowd_is_crossed_quickly_and_without_contact);
    tcase_add_loop_test(tests, each_published_planner_crosses_the_crowd, METHOD_A_STAR,
                        METHOD_POTENTIAL_FIELD + 1);
    tcase_add_loop_test(tests, the_genetic_search_does_as_well_as_its_paper, 0, BEZIER_SCENES);
    tcase_add_test(tests, a_differential_robot_keeps_to_its_wheels);
    tcase_add_test(tests, the_vector_and_portable_paths_give_the_same_bits);
    tcase_add_test(tests, a_fast_crossing_between_samples_is_seen);
    tcase_add_test(tests, only_the_keeper_may_enter_our_area);
    tcase_add_test(tests, a_stoppage_keeps_robots_slow_and_away_from_the_ball);
    tcase_add_test(tests, old_intents_give_way_to_the_fallback);
}

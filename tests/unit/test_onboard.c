/* The behaviours that the drills do not reach, in lockstep. */
#include "libshared/config/config.h"
#include "services/cli/drill/drill.h"
#include "tests/support/lockstep.h"

static Bout bout;
static Pitch *const PITCH = &bout.simulator.pitch;
static Body *const ROBOT = &bout.simulator.pitch.robots[TEAM_BLUE][0];
static Body *const OPPONENT = &bout.simulator.pitch.robots[TEAM_YELLOW][0];
static DebugFrame said;

/* The robot faces their goal from the centre spot, with the ball in front of it. */
static void begin(const Drill *drill, const char *strategy)
{
    static Contender contenders[2];
    Error error;
    contenders[0] = (Contender){{strategy_find(strategy)}, "any", {.params = params_defaults()}};
    ck_assert(drill_configure(drill, &contenders[0].settings.params, &error));
    ck_assert(bout_start(&bout, contenders, 1, NULL, &error));
    bout.teams[TEAM_BLUE].strategy_debug = &said;
    ROBOT->state = (RobotState){0};
    OPPONENT->present = false;
    PITCH->ball = (BallState){.position = {0.8f, 0}};
}

static bool says(const char *text)
{
    const bool found = said.reasons_count > 0 && strstr(said.reasons[0].text, text);
    said.reasons_count = 0;
    return found;
}

START_TEST(the_panning_camera_holds_its_aim_while_the_body_turns)
{
    begin(&TWO_CAMERA_DRILL, "two-camera");
    const RobotPlan *plan = &bout.teams[TEAM_BLUE].planner.plan.robots[0];
    const RobotState *believed = &bout.teams[TEAM_BLUE].tracking.frame.ours[0].state;
    PITCH->ball.position = vec2(-0.3f, 1.5f);
    int turning = 0;
    int held = 0;
    for (int i = 0; i < 600; i++) {
        bout_play(&bout, SECOND / 100);
        const float error =
            angle_wrap(believed->heading + bout.simulator.rover.pan - plan->gaze.direction);
        if (fabsf(ROBOT->state.spin) > 1) {
            turning++;
            held += fabsf(error) < 0.05f;
        }
    }
    /* The rest of the time it is sweeping, or changing targets. */
    ck_assert(turning > 100 && held > turning / 4);
}
END_TEST

START_TEST(it_meets_a_rolling_ball)
{
    begin(&TWO_CAMERA_DRILL, "two-camera");
    PITCH->ball = (BallState){{2.5f, -0.8f}, {-0.7f, 0.7f}, .roll_speed = 1};
    PLAY_UNTIL(says("B2.4 intercept"), 3);
    PLAY_UNTIL(pitch_senses_ball(PITCH, ROBOT), 10);
}
END_TEST

START_TEST(it_passes_to_a_teammate_when_its_way_is_guarded)
{
    const Vec2 mate = {2.8f, 1.2f};
    begin(&TWO_CAMERA_DRILL, "two-camera");
    *OPPONENT = (Body){true, {.position = {3, -0.2f}}};
    PITCH->robots[TEAM_BLUE][1] = (Body){true, {mate}};
    PLAY_UNTIL(ROBOT->kicks == 1, 10);
    PLAY_UNTIL(vec2_distance(PITCH->ball.position, mate) < 0.3f, 4);
}
END_TEST

START_TEST(it_digs_the_ball_out_from_the_line)
{
    begin(&TWO_CAMERA_DRILL, "two-camera");
    PITCH->ball.position = vec2(1, 2.96f);
    ROBOT->state.position = vec2(1, 1.5f);
    PLAY_UNTIL(says("B3.4.3 dig out"), 15);
    PLAY_UNTIL(PITCH->ball.position.y < 2.5f && pitch_senses_ball(PITCH, ROBOT), 15);
}
END_TEST

START_TEST(it_sets_the_ball_down_and_backs_away)
{
    Umpire *umpire = &bout.simulator.umpire;
    begin(&TWO_CAMERA_DRILL, "two-camera");
    umpire->award.spot = vec2(2.5f, 0.8f);
    umpire_overrule(umpire, PITCH, CALL_PLACEMENT_BLUE);
    PLAY_UNTIL(vec2_distance(PITCH->ball.position, umpire->award.spot) < 0.25f &&
                   vec2_length(PITCH->ball.velocity) == 0 &&
                   vec2_distance(PITCH->ball.position, ROBOT->state.position) > 0.5f,
               20);
    ck_assert_uint_eq(ROBOT->kicks, 0);
}
END_TEST

START_TEST(with_no_ball_in_sight_it_spins_goes_home_and_patrols)
{
    begin(&REACTIVE_DRILL, "reactive");
    ROBOT->state.position = vec2(-0.3f, 0);
    PITCH->ball.position = vec2(4.4f, 2.9f);
    PLAY_UNTIL(says("a6"), 1);
    PLAY_UNTIL(says("a7"), 6);
    PLAY_UNTIL(says("a8"), 15);
    PITCH->ball.position = vec2(-1, 1);
    PLAY_UNTIL(PITCH->ball.position.x > PITCH->field.half_size.x, 40);
}
END_TEST

START_TEST(halt_stops_it_and_the_league_strategy_never_moves_it)
{
    begin(&TWO_CAMERA_DRILL, _i ? "default" : "two-camera");
    if (_i == 0) {
        PLAY_UNTIL(vec2_length(ROBOT->state.velocity) > 0.3f, 5);
        umpire_overrule(&bout.simulator.umpire, PITCH, CALL_HALT);
    }
    bout_play(&bout, SECOND);
    const float travelled = bout.simulator.rover.travelled;
    bout_play(&bout, 2 * SECOND);
    ck_assert_float_eq_tol(bout.simulator.rover.travelled, _i ? 0 : travelled, 1e-3f);
}
END_TEST

START_TEST(the_drills_have_the_shipped_amigobot)
{
    Params shipped;
    Error error;
    ck_assert(config_load(SOURCE_DIR "/deploy/configs/amigobot.json", &shipped, &error));
    Params drilled = params_defaults();
    ck_assert(drill_configure(&TOUR_DRILL, &drilled, &error));
    drilled.robot.max_kick_speed = shipped.robot.max_kick_speed;
    drilled.robot.command_delay_s = shipped.robot.command_delay_s;
    ck_assert_mem_eq(&drilled.robot, &shipped.robot, sizeof shipped.robot);
    ck_assert_mem_eq(&drilled.planner, &shipped.planner, sizeof shipped.planner);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_panning_camera_holds_its_aim_while_the_body_turns);
    tcase_add_test(tests, it_meets_a_rolling_ball);
    tcase_add_test(tests, it_passes_to_a_teammate_when_its_way_is_guarded);
    tcase_add_test(tests, it_digs_the_ball_out_from_the_line);
    tcase_add_test(tests, it_sets_the_ball_down_and_backs_away);
    tcase_add_test(tests, with_no_ball_in_sight_it_spins_goes_home_and_patrols);
    tcase_add_loop_test(tests, halt_stops_it_and_the_league_strategy_never_moves_it, 0, 2);
    tcase_add_test(tests, the_drills_have_the_shipped_amigobot);
}

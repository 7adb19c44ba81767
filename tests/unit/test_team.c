#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "libshared/math/assignment.h"
#include "services/simulator/umpire/duties.h"
#include "services/strategy/team/plays.h"
#include "services/strategy/team/roles.h"
#include "tests/support/lockstep.h"

static Bout bout;
static Contender contenders[2];
static Pitch *const PITCH = &bout.simulator.pitch;
static Umpire *const UMPIRE = &bout.simulator.umpire;
static Error error;

static void set_up(void)
{
    for (int team = 0; team < 2; team++) {
        contenders[team] = (Contender){
            {strategy_find(team ? "idle" : "default")}, "any", {.params = params_defaults()}};
        contenders[team].settings.params.simulator.division = DIVISION_B;
        ck_assert(settings_load_playbook(&contenders[team].settings, &error));
    }
}

static void begin(uint32_t blue, uint32_t yellow)
{
    ck_assert(bout_start(&bout, contenders, 4, NULL, &error));
    for (int id = 0; id < MAX_ROBOTS; id++) {
        PITCH->robots[TEAM_BLUE][id].present &= blue >> id & 1;
        PITCH->robots[TEAM_YELLOW][id].present &= yellow >> id & 1;
    }
}

static float cheapest(float costs[][MAX_ASSIGNED], int count, uint32_t used)
{
    const int job = __builtin_popcount(used);
    float least = job == count ? 0 : INFINITY;
    for (int worker = 0; worker < count; worker++) {
        least = used >> worker & 1
                    ? least
                    : minf(least, costs[job][worker] + cheapest(costs, count, used | 1U << worker));
    }
    return least;
}

START_TEST(the_assignment_is_the_cheapest)
{
    Random random = {5};
    for (int round = 0; round < 140; round++) {
        const int count = round % 7 + 1;
        float costs[MAX_ASSIGNED][MAX_ASSIGNED];
        int workers[MAX_ASSIGNED];
        for (int i = 0; i < count * count; i++) {
            costs[i / count][i % count] = (float)(random_next(&random) % 20);
        }
        assign(count, costs, workers);
        float total = 0;
        uint32_t used = 0;
        for (int job = 0; job < count; job++) {
            total += costs[job][workers[job]];
            used |= 1U << workers[job];
        }
        ck_assert(used == (1U << count) - 1 && total == cheapest(costs, count, 0));
    }
}
END_TEST

START_TEST(five_a_side_has_the_papers_formations)
{
    ck_assert_int_eq(formation_defenders(FORMATION_ATTACK, 4), 1);
    ck_assert_int_eq(formation_defenders(FORMATION_BALANCED, 4), 2);
    ck_assert_int_eq(formation_defenders(FORMATION_DEFENCE, 4), 3);
    ck_assert_int_eq(formation_defenders(FORMATION_DEFENCE, 1), 0);
}
END_TEST

/* One field player, no keeper, five a side by the paper's cost, and the full team. */
START_TEST(any_team_scores_against_one_that_stands)
{
    const uint32_t teams[] = {0x2, 0xe, 0x1f, 0x3f};
    contenders[TEAM_BLUE].settings.params.strategy.role_cost = _i == 2 ? COST_BEARING : COST_TIME;
    begin(teams[_i], 0x3f);
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    PLAY_UNTIL(bout_tally(&bout, TEAM_BLUE)->goals > 0, 150);
    ck_assert_uint_eq(bout_tally(&bout, TEAM_BLUE)->fouls, 0);
}
END_TEST

START_TEST(with_no_ball_in_sight_it_still_defends)
{
    contenders[TEAM_BLUE].settings.params.simulator.missed_balls = 1;
    contenders[TEAM_BLUE].settings.params.simulator.false_balls = 0;
    begin(0x3f, 0x3f);
    /* Where no ball sensor can stumble on it. */
    PITCH->ball.position = vec2(-4.3f, 2.9f);
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    bout_play(&bout, 4 * SECOND);
    int in_wall = 0;
    EACH_BODY (body, PITCH, TEAM_BLUE) {
        in_wall += body->present && vec2_distance(body->state.position, vec2(-3.38f, 0)) < 0.4f;
    }
    ck_assert(!bout.teams[TEAM_BLUE].tracking.frame.ball.present && in_wall > 0);
}
END_TEST

START_TEST(a_card_is_answered_by_driving_a_robot_off)
{
    begin(0x3f, 0x3f);
    UMPIRE->sheets[TEAM_BLUE].tally.fouls = 2;
    umpire_call(UMPIRE, PITCH, EVENT_CRASH, TEAM_BLUE);
    PLAY_UNTIL(UMPIRE->sheets[TEAM_BLUE].benched, 9);
    ck_assert_uint_eq(bout_tally(&bout, TEAM_BLUE)->events[EVENT_TOO_MANY_ROBOTS], 0);
}
END_TEST

START_TEST(a_draw_goes_to_a_shoot_out_with_ends_and_colours_changed)
{
    contenders[TEAM_BLUE].settings.params.simulator.half_s = 1;
    begin(0x7, 0x6);
    UMPIRE->knockout = UMPIRE->swaps_colors = true;
    PLAY_UNTIL(UMPIRE->stage == STAGE_SHOOTOUT, 90);
    PLAY_UNTIL(UMPIRE->stage == STAGE_FINISHED, 200);
    ck_assert_int_eq(bout.teams[TEAM_BLUE].radio.commands.team, TEAM_YELLOW);
    ck_assert_uint_eq(bout_tally(&bout, TEAM_BLUE)->goals, 3);
    ck_assert_uint_eq(bout_tally(&bout, TEAM_BLUE)->events[EVENT_OUT_OF_POSITION], 0);
}
END_TEST

START_TEST(a_robot_left_in_a_goal_comes_out)
{
    begin(0x3, 0x1);
    const float end = _i ? OUR_END : THEIR_END;
    Vec2 *place = &PITCH->robots[TEAM_BLUE][1].state.position;
    PITCH->robots[TEAM_BLUE][0].present = PITCH->robots[TEAM_YELLOW][0].present = false;
    *place = vec2(end * 4.58f, 0.4f);
    bout.teams[TEAM_BLUE].strategy = strategy_find("idle");
    umpire_overrule(UMPIRE, PITCH, CALL_STOP);
    PLAY_UNTIL(outside_area(&PITCH->field, end, *place) > ROBOT_RADIUS - 0.01f &&
                   fabsf(place->x) < 4.5f,
               3);
}
END_TEST

static Intent orders[2];

static void obey(const StrategyInput *in, Intent *intents)
{
    intents[1] = orders[in->world->view.team];
}

static bool has_ball(Team team)
{
    return pitch_senses_ball(PITCH, &PITCH->robots[team][1]);
}

START_TEST(a_ball_is_dribbled_shielded_stolen_and_cleared)
{
    static const Strategy OBEY = {"obey", obey};
    contenders[TEAM_BLUE].source.built_in = contenders[TEAM_YELLOW].source.built_in = &OBEY;
    begin(0x2, 0x2);
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    UMPIRE->held = true;
    orders[TEAM_BLUE] = (Intent){true, .skill = SKILL_DRIBBLE, .target = {0, 0.6f}};
    PLAY_UNTIL(has_ball(TEAM_BLUE) && vec2_distance(PITCH->ball.position, vec2(0, 0.6f)) < 0.03f,
               6);
    orders[TEAM_BLUE].skill = SKILL_SHIELD;
    const Vec2 *rival = &PITCH->robots[TEAM_YELLOW][1].state.position;
    PLAY_UNTIL(has_ball(TEAM_BLUE) &&
                   vec2_distance(PITCH->ball.position, *rival) >
                       vec2_distance(PITCH->robots[TEAM_BLUE][1].state.position, *rival) + 0.09f,
               2);
    orders[TEAM_BLUE].skill = SKILL_STAND;
    orders[TEAM_YELLOW] = (Intent){true, .skill = SKILL_STEAL, .target = {4.5f, 0}};
    PLAY_UNTIL(has_ball(TEAM_YELLOW), 8);
    orders[TEAM_BLUE] = (Intent){true, .skill = SKILL_MOTION, .motion.position = {-2, 2}};
    orders[TEAM_YELLOW].skill = SKILL_CLEAR;
    PLAY_UNTIL(PITCH->ball.height > 0.2f && PITCH->ball.velocity.x < 0, 4);
}
END_TEST

static Vec2 aim;

static void kick_at_aim(const StrategyInput *in, Intent *intents)
{
    (void)in;
    intents[1] = (Intent){true, .skill = SKILL_KICK, .target = aim};
}

START_TEST(a_kick_after_a_turn_does_not_fall_short_of_its_aim)
{
    static const Strategy KICKING = {"kicking", kick_at_aim};
    constexpr int TURNS = 12;
    contenders[TEAM_BLUE].source.built_in = &KICKING;
    float shortfall = 0;
    for (int i = 0; i < TURNS; i++) {
        const float side = i % 2 ? 1.0f : -1.0f;
        aim = vec2_polar(side * (0.9f + 0.12f * (float)i), 2.8f);
        begin(0x2, 0);
        Body *robot = &PITCH->robots[TEAM_BLUE][1];
        robot->state = (RobotState){.position = {-0.12f, 0}};
        umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
        PLAY_UNTIL(robot->kicks > 0, 4);
        shortfall += side * vec2_turn(PITCH->ball.velocity, vec2_sub(aim, PITCH->ball.position));
    }
    ck_assert_float_lt(fabsf(shortfall) / TURNS, 0.015f);
}
END_TEST

START_TEST(a_second_robot_covers_a_challenge)
{
    begin(0x3f, 0x2);
    PITCH->robots[TEAM_YELLOW][1].state =
        (RobotState){.position = {BALL_AT_MOUTH, 0}, .heading = PI};
    umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
    bout_play(&bout, SECOND / 2);
    const Vec2 behind = {-contenders[TEAM_BLUE].settings.params.strategy.cover_distance, 0};
    int covering = 0;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Intent *intent = &bout.teams[TEAM_BLUE].intents.robots[id];
        covering += intent->role == ROLE_MARKER && vec2_distance(intent->target, behind) < 0.1f;
    }
    ck_assert_int_eq(covering, 1);
}
END_TEST

START_TEST(weights_follow_results_and_outlive_an_edit)
{
    Playbook *playbook = &contenders[0].settings.playbook;
    WorldFrame world = {.game.phase = PHASE_PLAY};
    Situation situation = {&world, &contenders[0].settings.params.strategy, .now = SECOND};
    Lessons lessons = {0};
    Attempt attempt = {0};
    Random random = {3};
    plays_follow(&lessons, playbook);
    for (int i = 0; i < 40; i++) {
        const int play = plays_draw(&lessons, playbook, OCCASION_KICKOFF, &random);
        plays_begin(&attempt, &lessons, play, &situation);
        world.game.goals_for += play == 1;
        world.game.command_counter++;
        plays_watch(&attempt, &lessons, &situation, false, false);
    }
    ck_assert_float_gt(lessons.plays[1].weight, 5);
    ck_assert_float_lt(lessons.plays[0].weight, 1);
    ck_assert_uint_gt(lessons.plays[1].tries, 30);
    playbook->plays[0].weight = 2;
    plays_follow(&lessons, playbook);
    ck_assert(lessons.plays[1].weight > 5 && lessons.plays[0].weight == 2);
}
END_TEST

static bool has_lined_up(Team team, float end)
{
    const Body *robots = PITCH->robots[team];
    bool at_home = robots[0].state.position.x * end > PITCH->field.half_size.x - 1;
    for (int id = 1; id < 6; id++) {
        at_home &= robots[id].state.position.x * end > 0;
    }
    return at_home;
}

START_TEST(it_follows_each_change_of_colour_and_side)
{
    begin(0x3f, 0x3f);
    /* The other team would have to make room. */
    bout.plays[TEAM_YELLOW] = false;
    for (int change = 0; change < 4; change++) {
        const Team color = change < 2 ? TEAM_BLUE : TEAM_YELLOW;
        const float end = change % 2 ? -1.0f : 1.0f;
        UMPIRE->sheets[color].name = "Blue";
        UMPIRE->sheets[team_other(color)].name = "Others";
        UMPIRE->blue_is_positive = (end > 0) == (color == TEAM_BLUE);
        umpire_overrule(UMPIRE, PITCH, CALL_KICKOFF_YELLOW + (color == TEAM_BLUE));
        UMPIRE->held = true;
        for (int id = 0; id < 6; id++) {
            PITCH->robots[team_other(color)][id].present = false;
            PITCH->robots[color][id] = (Body){true, {{-end * 2, 0.5f * (float)id - 1}}};
        }
        PLAY_UNTIL(has_lined_up(color, end), 10);
        umpire_overrule(UMPIRE, PITCH, CALL_FORCE_START);
        UMPIRE->held = true;
        PLAY_UNTIL(PITCH->ball.position.x * end < -PITCH->field.half_size.x, 20);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, it_follows_each_change_of_colour_and_side);
    tcase_add_test(tests, the_assignment_is_the_cheapest);
    tcase_add_test(tests, five_a_side_has_the_papers_formations);
    tcase_add_loop_test(tests, any_team_scores_against_one_that_stands, 0, 4);
    tcase_add_test(tests, with_no_ball_in_sight_it_still_defends);
    tcase_add_loop_test(tests, a_robot_left_in_a_goal_comes_out, 0, 2);
    tcase_add_test(tests, a_card_is_answered_by_driving_a_robot_off);
    tcase_add_test(tests, a_draw_goes_to_a_shoot_out_with_ends_and_colours_changed);
    tcase_add_test(tests, a_ball_is_dribbled_shielded_stolen_and_cleared);
    tcase_add_test(tests, a_kick_after_a_turn_does_not_fall_short_of_its_aim);
    tcase_add_test(tests, a_second_robot_covers_a_challenge);
    tcase_add_test(tests, weights_follow_results_and_outlive_an_edit);
}

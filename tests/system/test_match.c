/* `dugout match`, `drill` and `playbook`. */
#include "libshared/base/array.h"
#include "tests/support/playing.h"

#include <signal.h>
#include <stdlib.h>

#define SHORT_MATCH DUGOUT, "match", "--division", "B", "--set", "simulator.half_s=6", "--json"
#define PLAYBOOK(play) "{\"plays\": [{\"name\": \"mine\", " play "}]}"
#define RUNS "\"runs\": [{\"from\": [-0.1, 0.5], \"to\": [-0.1, 0.6]}]"

START_TEST(a_seed_gives_the_same_game_alone_or_among_others)
{
    char both[4096];
    TEXT_SET(
        both, "%s",
        program_run(PROGRAM(SHORT_MATCH, "--yellow", "press", "--seed", "7", "--games", "2")).out);
    const char *second = strchr(both, '\n') + 1;
    ck_assert_str_eq(second,
                     program_run(PROGRAM(SHORT_MATCH, "--yellow", "press", "--seed", "8")).out);
    cJSON *game = cJSON_Parse(second);
    ck_assert(cJSON_IsTrue(json_at(game, "finished")) &&
              json_at(game, "simulated_s")->valuedouble > 12);
    ck_assert(cJSON_IsNumber(json_at(game, "yellow.goals")) &&
              cJSON_IsNumber(json_at(game, "blue.fouls")));
    cJSON_Delete(game);
    assert_contains(program_run(PROGRAM(DUGOUT, "match", "--summarize", scratch_text(both))).out,
                    "2 games,    0 stalled");
    const char *other = "{\"Blue\": {\"strategy\": \"a\"}, \"yellow\": {\"strategy\": \"b\"}}";
    assert_contains(program_run(PROGRAM(DUGOUT, "match", "--summarize", scratch_text(other))).err,
                    ":1: not a line from");
}
END_TEST

START_TEST(a_recorded_game_replays_exactly)
{
    Line path;
    TEXT_SET(path, "%s/game.dugout", scratch_folder());
    ck_assert_int_eq(
        program_run(PROGRAM(SHORT_MATCH, "--yellow", "packed", "--record", path)).status, 0);
    const Ending ending = program_run(PROGRAM(DUGOUT, "replay", path, "--verify"));
    ck_assert_msg(ending.status == 0, "%s%s", ending.out, ending.err);
    assert_contains(ending.out, "intent@default");
    assert_contains(program_run(PROGRAM(SHORT_MATCH, "--record", scratch_text("notes"))).err,
                    "is not a recording");
}
END_TEST

START_TEST(each_planner_plays_a_match)
{
    Line method;
    TEXT_SET(method, "planner.method=%s", type_label(type_of_Method(), (uint32_t)_i));
    cJSON *game =
        cJSON_Parse(program_run(PROGRAM(SHORT_MATCH, "--yellow", "idle", "--set", method)).out);
    ck_assert(cJSON_IsTrue(json_at(game, "finished")));
    ck_assert_int_gt(json_at(game, "blue.shots")->valueint + json_at(game, "blue.passes")->valueint,
                     0);
    cJSON_Delete(game);
}
END_TEST

START_TEST(differential_robots_score_at_five_a_side)
{
    cJSON *game =
        cJSON_Parse(program_run(PROGRAM(DUGOUT, "match", "--config",
                                        (SOURCE_DIR "/deploy/configs/five-a-side.json"), "--yellow",
                                        "idle", "--set", "simulator.half_s=60", "--json"))
                        .out);
    ck_assert(cJSON_IsTrue(json_at(game, "finished")));
    ck_assert_int_gt(json_at(game, "blue.goals")->valueint, 0);
    cJSON_Delete(game);
}
END_TEST

START_TEST(a_teams_own_program_can_play)
{
    Line folder;
    setenv("MOOD", "calm", true);
    TEXT_SET(folder, "strategy.folder=%s", BUILD_DIR "/tests");
    const Ending ending = program_run(
        PROGRAM(SHORT_MATCH, "--blue", "guest-strategy", "--yellow", "idle", "--set", folder));
    ck_assert_msg(ending.status == 0, "%s", ending.err);
    assert_contains(ending.out, "\"strategy\":\"guest-strategy\"");
    setenv("MOOD", "crash", true);
    assert_contains(
        program_run(PROGRAM(SHORT_MATCH, "--blue", "guest-strategy", "--set", folder)).err,
        "the strategy died");
}
END_TEST

static const char *const DRILLS[] = {"placement", "pass", "one-touch", "keeper"};

START_TEST(drills_succeed_and_a_hobbled_robot_fails_them)
{
    cJSON *report = cJSON_Parse(program_run(PROGRAM(DUGOUT, "drill", DRILLS[_i], "--runs", "6",
                                                    "--seed", "500", "--division", "B", "--json"))
                                    .out);
    ck_assert_int_ge(json_at(report, "succeeded")->valueint, 5);
    ck_assert_double_gt(json_at(report, "median_s")->valuedouble, 0);
    cJSON_Delete(report);
    assert_contains(program_run(PROGRAM(DUGOUT, "drill", DRILLS[_i], "--runs", "3", "--set",
                                        "simulator.lost_commands=1", "--division", "B"))
                        .out,
                    "first failure");
}
END_TEST

static int successes(const char *drill, const char *setting)
{
    cJSON *report = cJSON_Parse(
        program_run(PROGRAM(DUGOUT, "drill", drill, "--runs", "6", "--seed", "500", "--division",
                            "B", "--config", (SOURCE_DIR "/deploy/configs/erforce-rc2021.json"),
                            "--set", "robot.front=0.075", "--set", setting, "--json"))
            .out);
    const int count = json_at(report, "succeeded")->valueint;
    cJSON_Delete(report);
    return count;
}

START_TEST(whole_teams_attack_and_defend)
{
    ck_assert_int_gt(successes("attack", "simulator.lost_commands=0"), 0);
    ck_assert_int_gt(successes("free-kick", "simulator.lost_commands=0"), 0);
    ck_assert_int_eq(successes("attack", "simulator.lost_commands=1"), 0);
    ck_assert_int_lt(successes("defence", "strategy.loyalty_s=5"), 6);
}
END_TEST

static const char *const BAD[][2] = {
    {"[]", "write an object"},
    {"{\"version\": 2, \"sets\": []}", "upgrade Dugout"},
    {PLAYBOOK("\"when\": \"throw_in\", " RUNS), "play 1: \"when\" must be one of: kickoff"},
    {PLAYBOOK("\"when\": \"corner\""), "\"runs\" must be a list"},
    {PLAYBOOK("\"when\": \"corner\", \"wieght\": 2, " RUNS), "\"wieght\" is not one of"},
    {PLAYBOOK("\"when\": \"corner\", \"runs\": [{\"from\": [4.5, 1], \"to\": [0, 0]}]"),
     "run 1: \"from\" must be"},
};

START_TEST(a_bad_playbook_is_refused_with_the_cause)
{
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "playbook", "show", scratch_text(BAD[_i][0])));
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.err, BAD[_i][1]);
}
END_TEST

static bool has_learned(const Rig *rig)
{
    static IntentFrame intents;
    return channel_peek((RingName){rig->instance, RING_INTENT, "default"}, &intents) &&
           intents.lessons.plays_count == 1 && intents.lessons.plays[0].weight != 3;
}

START_TEST(a_playbook_is_loaded_live_learns_and_is_saved)
{
    static Rig rig;
    Line path;
    TEXT_SET(path, "%s/plays.json", scratch_folder());
    write_file(path, PLAYBOOK("\"when\": \"kickoff\", \"weight\": 3, " RUNS));
    rig_open(&rig);
    rig_overrule(&rig, CALL_STOP);
    rig.simulator.umpire.held = true;
    launch_and_drive(&rig);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "strategy.playbook", "/no/such.json").status, 1);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "set", "strategy.playbook", path).status, 0);
    rig_overrule(&rig, CALL_KICKOFF_BLUE);
    rig_play(&rig, 2 * SECOND);
    rig_overrule(&rig, CALL_NORMAL_START);
    while (rig.simulator.pitch.last_kick.time_ns == 0) {
        rig_play(&rig, SECOND / 50);
    }
    rig_overrule(&rig, CALL_STOP);
    AWAIT(&rig, has_learned);
    hit_and_await_return(&rig, "strategy", SIGKILL);
    ck_assert_int_eq(DUGOUT_BESIDE(&rig, "playbook", "save", path).status, 0);
    rig_finish(&rig);
    cJSON *saved = cJSON_Parse(program_run(PROGRAM(DUGOUT, "playbook", "show", path)).out);
    ck_assert_double_lt(json_at(json_at(saved, "plays")->child, "weight")->valuedouble, 3);
    cJSON_Delete(saved);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_seed_gives_the_same_game_alone_or_among_others);
    tcase_add_test(tests, a_recorded_game_replays_exactly);
    tcase_add_loop_test(tests, each_planner_plays_a_match, METHOD_A_STAR,
                        METHOD_POTENTIAL_FIELD + 1);
    tcase_add_test(tests, differential_robots_score_at_five_a_side);
    tcase_add_test(tests, a_teams_own_program_can_play);
    tcase_add_test(tests, whole_teams_attack_and_defend);
    tcase_add_loop_test(tests, drills_succeed_and_a_hobbled_robot_fails_them, 0, COUNT_OF(DRILLS));
    tcase_add_loop_test(tests, a_bad_playbook_is_refused_with_the_cause, 0, COUNT_OF(BAD));
    tcase_add_test(tests, a_playbook_is_loaded_live_learns_and_is_saved);
}

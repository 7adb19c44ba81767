/* The commands that need no running stack. */
#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"
#include "tests/runner.h"
#include "tests/support/log_file.h"
#include "tests/support/program.h"

#include <unistd.h>

#define SCENES(scenes)                                                                             \
    "{\"field\": {\"xmin\": -3, \"xmax\": 3, \"ymin\": -2, \"ymax\": 2}, \"rects\": [],"           \
    "\"robot\": {\"radius\": 0.09, \"vmax\": 2, \"amax\": 2}, \"scenes\": [" scenes "]}"

START_TEST(every_command_has_help_with_examples)
{
    char listing[4096];
    TEXT_SET(listing, "%s", strstr(program_run(PROGRAM(DUGOUT, "--help")).out, "Commands:\n"));
    int count = 0;
    for (char *line = strchr(listing, '\n') + 1; *line == ' '; line = strchr(line, '\n') + 1) {
        Name name;
        TEXT_SET(name, "%.*s", (int)strcspn(line + 2, " "), line + 2);
        const Ending help = program_run(PROGRAM(DUGOUT, name, "--help"));
        ck_assert_int_eq(help.status, 0);
        assert_contains(help.out, "Examples:\n  ");
        count++;
    }
    ck_assert_int_ge(count, 7);
}
END_TEST

static const struct {
    const char *argv[6];
    const char *complaint;
} WRONG[] = {
    {{DUGOUT, "staus"}, "did you mean \"status\"?"},
    {{DUGOUT, "run", "--teem", "blue"}, "did you mean --team?"},
    {{DUGOUT, "run", "--team", "red"}, "blue or yellow"},
    {{DUGOUT, "run", "--team"}, "needs a value"},
    {{DUGOUT, "run", "--strategy", "nobody"}, "no strategy named \"nobody\""},
    {{DUGOUT, "run", "--replay", "/no/such.log"}, "/no/such.log: No such file"},
    {{DUGOUT, "run", "--replay", DUGOUT}, "not an SSL game log"},
    {{DUGOUT, "run", "--sim", "--vision", "224.5.23.2:10006"}, "stays on loopback"},
    {{DUGOUT, "status", "--instance", "../etc"}, "cannot name an instance"},
    {{DUGOUT, "status"}, "is not running"},
    {{DUGOUT, "echo", "wrld"}, "did you mean \"world\"?"},
    {{DUGOUT, "track", "x", "--ahead", "0,1"}, "--ahead takes a number"},
};

START_TEST(a_wrong_command_line_says_why_and_starts_nothing)
{
    const char *instance = instance_of_this_process();
    const Ending ending = program_run(WRONG[_i].argv);
    ck_assert_int_ne(ending.status, 0);
    assert_contains(ending.err, WRONG[_i].complaint);
    ck_assert_int_ne(access(instance_path(instance, "").text, F_OK), 0);
}
END_TEST

START_TEST(a_bad_config_stops_check_and_run)
{
    instance_of_this_process();
    const char *bad = scratch_text("{\"radio\": {\"adress\": \"127.0.0.1\"}}");
    const char *const *commands[] = {PROGRAM(DUGOUT, "config", "check", bad),
                                     PROGRAM(DUGOUT, "run", "--sim", "--config", bad)};
    for (int i = 0; i < 2; i++) {
        const Ending ending = program_run(commands[i]);
        ck_assert_int_eq(ending.status, 1);
        assert_contains(ending.err, bad);
        assert_contains(ending.err, "did you mean \"radio.address\"?");
    }
    ck_assert_int_eq(program_run(PROGRAM(DUGOUT, "config", "check", scratch_text("{}"))).status, 0);
}
END_TEST

START_TEST(plan_goes_round_an_obstacle_and_draws_it)
{
    const char *scenes =
        scratch_text(SCENES("{\"id\": 7, \"start\": [-2, 0], \"vel\": [0, 0], "
                            "\"target\": [2, 0], \"obstacles\": [[0,0,0,0,0.5]]}"));
    const char *svg = scratch_text("");
    cJSON *line = cJSON_Parse(
        program_run(PROGRAM(DUGOUT, "plan", scenes, "--closed-loop", "--json", "--svg", svg)).out);
    ck_assert_int_eq(json_at(line, "id")->valueint, 7);
    double x = 0;
    for (const cJSON *point = json_at(line, "points")->child; point; point = point->next) {
        x = point->child->valuedouble;
        ck_assert_double_gt(hypot(x, point->child->next->valuedouble), 0.59);
    }
    ck_assert_double_eq_tol(x, 2, 0.001);
    cJSON_Delete(line);
    assert_contains(program_run(PROGRAM("cat", svg)).out, "scene 7");

    const Ending bad = program_run(PROGRAM(DUGOUT, "plan", scratch_text(SCENES("{\"id\": 1}"))));
    ck_assert_int_eq(bad.status, 1);
    assert_contains(bad.err, "scenes[0]: \"start\" must be [x, y]");
}
END_TEST

START_TEST(track_reads_plain_gzipped_and_cut_off_logs)
{
    const bool cut = _i & 2;
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "track", simulated_log(1, _i & 1, cut), "--json"));
    ck_assert_int_eq(ending.status, 0);
    ck_assert((strstr(ending.err, "is cut off after") != NULL) == cut);
    const char *last = memrchr(ending.out, '\n', strlen(ending.out) - 1);
    cJSON *frame = cJSON_Parse(last);
    ck_assert_int_eq(cJSON_GetArraySize(json_at(frame, "robots")), 22);
    ck_assert_double_eq_tol(json_at(frame, "ball.x")->valuedouble, 0, 0.005);
    ck_assert_double_eq_tol(json_at(frame, "t")->valuedouble, 2000.98, 0.03);
    cJSON_Delete(frame);
}
END_TEST

static const char *const PAGES[][2] = {{"params", SOURCE_DIR "/docs/parameters.md"},
                                       {"osc", SOURCE_DIR "/docs/osc-addresses.md"},
                                       {"frames", SOURCE_DIR "/docs/frames.md"}};

START_TEST(the_reference_pages_are_current)
{
    const char *page = scratch_text(program_run(PROGRAM(DUGOUT, "reference", PAGES[_i][0])).out);
    ck_assert_msg(program_run(PROGRAM("cmp", page, PAGES[_i][1])).status == 0,
                  "run: dugout reference %s > %s", PAGES[_i][0], PAGES[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_command_has_help_with_examples);
    tcase_add_loop_test(tests, a_wrong_command_line_says_why_and_starts_nothing, 0,
                        COUNT_OF(WRONG));
    tcase_add_test(tests, a_bad_config_stops_check_and_run);
    tcase_add_test(tests, plan_goes_round_an_obstacle_and_draws_it);
    tcase_add_loop_test(tests, track_reads_plain_gzipped_and_cut_off_logs, 0, 4);
    tcase_add_loop_test(tests, the_reference_pages_are_current, 0, COUNT_OF(PAGES));
}

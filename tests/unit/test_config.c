#include "libshared/base/array.h"
#include "libshared/config/config.h"
#include "libshared/net/endpoint.h"
#include "tests/runner.h"
#include "tests/support/program.h"

#include <stdlib.h>

static Params params;
static Error error;

static const char *const SAME[] = {
    "{\"version\": 1, \"team\": {\"color\": \"yellow\"}, \"robot\": {\"max_speed\": 2.5}}",
    "\xef\xbb\xbf{\r\n\t\"team\":{\"color\":\"yellow\"},\r\n\r\n\"robot\":{\"max_speed\":2.5}}\r\n",
    "{\"team.color\": \"Yellow\", \"robot\": {\"max_speed\": \"2.5\"}, \"radio\": {}}",
};

START_TEST(files_as_people_save_them_mean_the_same)
{
    Params expected = params_defaults();
    expected.team.color = TEAM_YELLOW;
    expected.robot.max_speed = 2.5f;
    ck_assert_msg(config_load(scratch_text(SAME[_i]), &params, &error), "%s", error.text);
    ck_assert_mem_eq(&params, &expected, sizeof params);
}
END_TEST

static const char *const BAD[][2] = {
    {"{\"robot\": {\"max_sped\": 2}}", "\"robot.max_sped\": did you mean \"robot.max_speed\"?"},
    {"{\"robto\": {\"max_speed\": 2}}", "did you mean \"robot.max_speed\"?"},
    {"{\"Robot\": {\"max_speed\": 2}}", "did you mean \"robot.max_speed\"?"},
    {"{\"max_speed\": 2}", "did you mean \"robot.max_speed\"?"},
    {"{\"team\": {\"colour\": \"blue\"}}", "did you mean \"team.color\"?"},
    {"{\"zzz\": {\"qqq\": 2}}", "`dugout config show` lists them all"},
    {"{\"robot\": {\"max_speed\": 60}}",
     "robot.max_speed: \"60\" will not do: write a number from"},
    {"{\"robot\": {\"max_speed\": 1e999}}", "robot.max_speed"},
    {"{\"robot\": {\"max_speed\": null}}", "robot.max_speed: write a number from 0.1 to 6 m/s"},
    {"{\"team\": {\"keeper\": 1.5}}", "a whole number from 0 to 15"},
    {"{\"team\": {\"color\": \"red\"}}", "blue or yellow"},
    {"{\"team\": \"blue\"}", "\"team\" is a group"},
    {"{\"vision\": {\"address\": \"224.5.23.2\"}}", "write HOST:PORT"},
    {"{\"vision\": {\"address\": \"10.0.1:5\"}}", "not an IPv4 address"},
    {"{\"vision\": {\"address\": \"10.0.0.1:99999\"}}", "no valid port"},
    {"{\"team\": {\"keeper\": 1, \"keeper\": 2}}", "team.keeper is given twice"},
    {"{\"version\": 2, \"future\": 1}", "upgrade Dugout"},
    {"[]", "one JSON object"},
    {"", ":1: the file is empty"},
    {"{}\n{}", ":2: not valid JSON"},
    {"{\n\"team\": {\"keeper\": 1,\n}\n}", ":3: a comma with nothing after it"},
    {"{\n// ours\n\"team\": {}}", ":2: JSON has no comments"},
    {"```json\n{}\n```", ":1: a Markdown fence"},
    {"{\"team\": {\"name\": \"a\\tb\"}}", "It has a tab, a line break"},
    {"{'team': {}}", ":1: JSON needs plain double quotes"},
    {"{\"robot\": {\"max_speed\": 2,5}}", ":1: a decimal comma"},
    {"{\"team\": {\n\"keeper\": 1", "the file ends too soon"},
};

START_TEST(a_bad_file_is_named_with_its_cause)
{
    const char *path = scratch_text(BAD[_i][0]);
    ck_assert(!config_load(path, &params, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, BAD[_i][1]);
}
END_TEST

START_TEST(files_that_are_not_small_text_are_refused)
{
    ck_assert(!config_load(scratch_file("\xff\xfe{\0}\0", 6), &params, &error));
    assert_contains(error.text, "save it as UTF-8");
    ck_assert(!config_load("/dev/zero", &params, &error));
    assert_contains(error.text, "larger than the limit");
    ck_assert(!config_load("/no/such.json", &params, &error));
    assert_contains(error.text, "/no/such.json: No such file");
    static char deep[100000];
    memset(deep, '[', sizeof deep);
    ck_assert(!config_load(scratch_file(deep, sizeof deep), &params, &error));
}
END_TEST

START_TEST(a_shown_config_loads_to_the_same_parameters)
{
    Params changed = params_defaults();
    ck_assert(param_set(&changed, "radio.address", "localhost:4000", &error));
    ck_assert(param_set(&changed, "planner.margin", "0.0123", &error));
    ck_assert(endpoint_equal(changed.radio.address, (Endpoint){LOOPBACK_HOST, 4000}));
    cJSON *json = config_json(&changed);
    char *text = cJSON_Print(json);
    ck_assert_msg(config_load(scratch_text(text), &params, &error), "%s", error.text);
    ck_assert_mem_eq(&params, &changed, sizeof params);
    cJSON_free(text);
    cJSON_Delete(json);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, files_as_people_save_them_mean_the_same, 0, COUNT_OF(SAME));
    tcase_add_loop_test(tests, a_bad_file_is_named_with_its_cause, 0, COUNT_OF(BAD));
    tcase_add_test(tests, files_that_are_not_small_text_are_refused);
    tcase_add_test(tests, a_shown_config_loads_to_the_same_parameters);
}

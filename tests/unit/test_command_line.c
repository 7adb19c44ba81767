#include "libshared/net/endpoint.h"
#include "libshared/service/options.h"
#include "services/cli/run/setup.h"
#include "tests/runner.h"
#include "tests/support/program.h"

START_TEST(words_may_be_negative_and_stand_among_options)
{
    char *argv[] = {"set", "key", "-0.5,-3", "--instance", "other", "-7", "--", "--word", NULL};
    const Arguments arguments = options_parse(&(Usage){"set", "", .most_words = 4}, 8, argv);
    ck_assert_str_eq(arguments.instance, "other");
    const char *const words[] = {"key", "-0.5,-3", "-7", "--word", NULL};
    for (int i = 0; i < 5; i++) {
        ck_assert_pstr_eq(arguments.words[i], words[i]);
    }
}
END_TEST

START_TEST(a_simulation_sends_no_tracked_vision_to_the_field)
{
    char *config = (char *)scratch_text(
        "{\"telemetry\": {\"tracked_vision\": [\"224.5.23.2:10010\", \"127.0.0.1:10011\"]}}");
    const Setup setup = setup_parse(4, (char *[]){"run", "--sim", "--config", config, NULL});
    ck_assert_uint_eq(setup.params.telemetry.tracked_vision_count, 1);
    ck_assert_uint_eq(setup.params.telemetry.tracked_vision[0].port, 10011);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, words_may_be_negative_and_stand_among_options);
    tcase_add_test(tests, a_simulation_sends_no_tracked_vision_to_the_field);
}

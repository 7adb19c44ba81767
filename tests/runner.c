#include "tests/runner.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int TIMEOUT_S = 60;

bool has_outside_file(const char *path)
{
    const bool found = access(path, R_OK) == 0;
    if (!found) {
        printf("skipped: there is no %s\n", path);
    }
    return found;
}

int main(void)
{
    /* No test may pick up the config of a real field. */
    if (!getenv("DUGOUT_TEST_MANAGER")) {
        setenv("DUGOUT_CONFIG", "/nonexistent", true);
    }
    Suite *suite = suite_create(program_invocation_short_name);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_S);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

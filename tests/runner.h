#pragma once

#include <check.h>

/* Each test program defines this, and adds its tests. */
void add_tests(TCase *tests);

#define SHARED_DATA SOURCE_DIR "/../shared/data"

/* Whether a file that is not ours to ship is at hand. If not, it says that the test is skipped. */
bool has_outside_file(const char *path);

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "expected \"%s\" in: %.1500s", part, text)

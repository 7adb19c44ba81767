/* Files past their limits, files that never end, and files that must not be overwritten. */
#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/instance.h"
#include "services/cli/settings.h"
#include "tests/runner.h"
#include "tests/support/log_file.h"
#include "tests/support/program.h"

#include <stdlib.h>

#define SCENES(more)                                                                               \
    "{\"field\": {\"xmin\": -3, \"xmax\": 3, \"ymin\": -2, \"ymax\": 2}, " more                    \
    "\"robot\": {\"radius\": 0.09, \"vmax\": 2, \"amax\": 2}, \"scenes\": []}"

/* The sanitizers reserve more address space than any cap would allow. */
#ifdef __SANITIZE_ADDRESS__
#define CAP_MEMORY ""
#else
#define CAP_MEMORY "ulimit -v 150000; "
#endif

/* A script in the scratch folder, under a cap on memory and CPU time. */
static Ending run_capped(const char *script)
{
    char whole[1024];
    TEXT_SET(whole, CAP_MEMORY "ulimit -t 20; cd \"$1\"; dugout() { \"$0\" \"$@\"; }; %s", script);
    return program_run(PROGRAM("sh", "-c", whole, DUGOUT, scratch_folder()));
}

static const char *const TOO_MUCH[][2] = {
    {"yes ' ' | dugout config check /dev/stdin", "larger than the limit of 1 MiB"},
    {"dugout playbook show /dev/zero", "larger than the limit of 1 MiB"},
    {"truncate -s 257M a.json; dugout plan a.json", "larger than the limit of 256 MiB"},
    {"truncate -s 65M a.map; dugout plan a.map", "larger than the limit of 64 MiB"},
    {"yes [ | head -1001 | dugout plan /dev/stdin", "nested deeper than the limit of 1000"},
    {"printf 'type octile\\nheight 2049\\nwidth 2048\\nmap' >a.map; dugout plan a.map",
     "more than the limit of 2048 by 2048"},
    {"(echo 2D-Map; yes 'Cairn: Goal 0 0 0' | head -1001) >a.map; dugout plan a.map",
     "a.map:1002: more goals than the limit of 1000"},
    {"printf '2D-Map\\nCairn: Dock 0 0 0\\nCairn: Goal 900000 900000 0\\nDATA\\n1 1' >a.map;"
     "echo '{\"vision\": {\"source\": \"onboard\", \"address\": \"127.0.0.1:1\"},"
     "\"onboard.map\": \"a.map\"}' | dugout config check /dev/stdin",
     "more than the limit of 2500 square metres"},
    {"(printf 'SSL_LOG_FILE\\0\\0\\0\\1'; yes) | dugout track /dev/stdin",
     "is damaged after 0.00 s"},
    {"(printf 'SSL_LOG_FILE\\0\\0\\0\\1'; head -c 5M /dev/zero) | gzip -1 | dugout track "
     "/dev/stdin",
     "has no camera frames"},
    {"mkfifo pipe; dugout calibrate pipe --dry-run", "must be a plain file"},
};

START_TEST(too_much_is_refused_within_a_cap)
{
    const Ending ending = run_capped(TOO_MUCH[_i][0]);
    assert_contains(ending.err, TOO_MUCH[_i][1]);
    ck_assert_int_eq(ending.status, 1);
}
END_TEST

START_TEST(a_small_file_needs_little_memory_whatever_its_name)
{
    const Ending ending =
        run_capped("echo '" SCENES("") "' >'sc\xc3\xa8nes 2.json'; dugout plan sc*2.json");
    ck_assert_msg(ending.status == 0, "%s", ending.err);
}
END_TEST

START_TEST(a_log_is_read_from_a_named_pipe)
{
    setenv("LOG", simulated_log(0.2f, true, false), true);
    const Ending ending = run_capped("mkfifo log; cat $LOG >log & dugout replay log --info");
    assert_contains(ending.out, "detections");
}
END_TEST

static const char *const BAD_SCENES[][2] = {
    {SCENES("\"Rects\": [[0, 0, 1, 1]], "), "did you mean \"rects\"?"},
    {SCENES("\"rects\": [], \"rects\": [[0, 0, 1, 1]], "), "\"rects\" is given twice"},
    {SCENES("\"margin\": 0,5, "), "a decimal comma"},
};

START_TEST(a_slip_in_a_scene_file_is_named)
{
    assert_contains(program_run(PROGRAM(DUGOUT, "plan", scratch_text(BAD_SCENES[_i][0]))).err,
                    BAD_SCENES[_i][1]);
}
END_TEST

START_TEST(a_drawing_replaces_only_a_drawing)
{
    const char *scenes = scratch_text(SCENES(""));
    const char *svg = scratch_text("");
    assert_contains(program_run(PROGRAM(DUGOUT, "plan", scenes, "--svg", scenes)).err,
                    "choose another name");
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(program_run(PROGRAM(DUGOUT, "plan", scenes, "--svg", svg)).status, 0);
    }
}
END_TEST

START_TEST(set_checks_as_a_config_does_and_save_keeps_unloaded_edits)
{
    const char *instance = instance_of_this_process();
    Params params = params_defaults();
    Error error;
    ck_assert(params_set_all(
        &params, (const char *[]){"vision.source=onboard", "vision.address=127.0.0.1:1", NULL},
        &error));
    ck_assert_msg(instance_create(instance, &error) && settings_post(instance, &params, &error),
                  "%s", error.text);
    assert_contains(run_capped("dugout set radio.backend pioneer").err, "cannot move sideways");
    assert_contains(run_capped("dugout set onboard.sonar_x 0.1").err, "for every sonar");
    assert_contains(run_capped("dugout set vision.address 224.5.23.2:1").err, "multicast group");
    const Ending ending =
        run_capped("dugout playbook save a.json && dugout playbook save a.json &&"
                   "sed -i s/0.35/0.36/ a.json && ! dugout playbook save a.json && cat a.json");
    assert_contains(ending.err, "is not the one in force");
    assert_contains(ending.out, "0.36");
    instance_remove(instance);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, too_much_is_refused_within_a_cap, 0, COUNT_OF(TOO_MUCH));
    tcase_add_test(tests, a_small_file_needs_little_memory_whatever_its_name);
    tcase_add_test(tests, a_log_is_read_from_a_named_pipe);
    tcase_add_loop_test(tests, a_slip_in_a_scene_file_is_named, 0, COUNT_OF(BAD_SCENES));
    tcase_add_test(tests, a_drawing_replaces_only_a_drawing);
    tcase_add_test(tests, set_checks_as_a_config_does_and_save_keeps_unloaded_edits);
}

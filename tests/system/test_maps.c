/* `dugout plan` on Moving AI grids and Mapper3 maps. */
#include "libshared/base/array.h"
#include "tests/support/playing.h"

#define HEAD "type octile\nheight 3\nwidth 5\nmap\n"
#define GRID HEAD "..@..\n..@.@\n....@\n"
#define ROOM "2D-Map\nNumLines: 5\n"
#define WALLS                                                                                      \
    "LINES\n0 0 4000 0\n4000 0 4000 3000\n4000 3000 0 3000\n0 3000 0 0\n2000 0 2000 2000\nDATA\n"

static const char *file_of(const char *name, const char *text)
{
    static Line path;
    TEXT_SET(path, "%s/%s", scratch_folder(), name);
    write_file(path, text);
    return path;
}

static double number_in(const char *line, const char *name)
{
    cJSON *json = cJSON_Parse(line);
    const double number = cJSON_GetNumberValue(json_at(json, name));
    cJSON_Delete(json);
    return number;
}

START_TEST(a_scenario_is_read_however_it_was_saved)
{
    file_of("my grid.map", _i ? "\xef\xbb\xbftype octile\r\nwidth 5\r\nheight "
                                "3\r\nmap\r\n..@..\r\n..@.@ \r\n....@\r\n\r\n"
                              : GRID);
    const char *path =
        file_of("trips.scen", _i ? "version 1\r\n\r\n0 maps/my grid.map 5 3 0 0 4 0 7.41421356"
                                 : "version 1\n0\tmy grid.map\t5\t3\t0\t0\t4\t0\t7.41421356\n");
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "plan", path, "--planner", "a-star", "--json"));
    ck_assert_msg(ending.status == 0, "%s", ending.err);
    ck_assert_double_eq_tol(number_in(ending.out, "grid_length"), 7.4142, 1e-3);
    assert_contains(ending.out, "\"arrived\":true,\"collided\":false");
}
END_TEST

START_TEST(all_planners_are_compared_and_drawn)
{
    const char *svg = scratch_text("");
    const Ending ending = program_run(PROGRAM(DUGOUT, "plan", file_of("a.map", GRID), "--planner",
                                              "all", "--journeys", "3", "--svg", svg));
    assert_contains(ending.out, "grid-feedback        3/3            0");
    assert_contains(ending.out, "potential-field");
    assert_contains(program_run(PROGRAM("cat", svg)).out, "iterations</text>");
}
END_TEST

START_TEST(a_mapper_tour_goes_round_walls_and_reports_a_sealed_goal)
{
    const char *path = file_of("room.map", ROOM
                               "Cairn: RobotHome 1000 500 0 \"\" ICON \"Home\"\n"
                               "Cairn: Goal 1000 2200 0 \"\" ICON \"In a box\"\n"
                               "Cairn: ForbiddenArea 0 0 90 \"\" ICON \"\" 1700 -1500 2700 -500\n"
                               "Cairn: GoalWithHeading 3000 500 90 \"\" ICON \"Far side\"\n" WALLS);
    const Ending ending = program_run(
        PROGRAM(DUGOUT, "plan", path, "--planner", "ant-colony", "--set", "planner.cell=0.05"));
    assert_contains(ending.out, "no way leads from 1,0.5 to 1,2.2 In a box");
    const Ending open =
        program_run(PROGRAM(DUGOUT, "plan", file_of("open.map", ROOM WALLS), "--planner",
                            "grid-feedback", "--from", "1,0.5", "--to", "3,0.5", "--json"));
    ck_assert_double_eq_tol(number_in(open.out, "length"), 4.3, 0.3);
}
END_TEST

static const struct {
    const char *name, *text, *said;
} MALFORMED[] = {
    {"a.map", HEAD ".....\n....\n.....\n", "a.map:6: this row has 4 cells"},
    {"a.map", HEAD ".....\n..x..\n.....\n", "a.map:6: column 3"},
    {"a.map", HEAD ".....\n", "a.map:5: the map ends after 1 of its 3 rows"},
    {"a.map", "type octile\nheight 90000\nwidth 90000\nmap\n", "more than the limit"},
    {"a.txt", HEAD ".....\n", "If it is a map, end its name in .map"},
    {"a.map", "", "a.map:1: a map begins with"},
    {"a.map", "2D-Map\nLINES\n0 0 1000,5 0\n", "a.map:3: expected x1 y1 x2 y2"},
    {"a.map", ROOM "LINES\n0 0 1000 0\n", "promise 5"},
    {"a.scen", "version 1\n0\tgrid.map\t5\t3\t0\t0\t5\t0\t1\n", "a.scen:2: 5 is not a column"},
    {"a.scen", "version 1\n0\tlost.map\t5\t3\t0\t0\t1\t0\t1\n", "lost.map: No such file"},
};

START_TEST(a_malformed_map_names_its_line)
{
    file_of("grid.map", GRID);
    const Ending ending =
        program_run(PROGRAM(DUGOUT, "plan", file_of(MALFORMED[_i].name, MALFORMED[_i].text)));
    ck_assert_int_eq(ending.status, 1);
    assert_contains(ending.err, MALFORMED[_i].said);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_scenario_is_read_however_it_was_saved, 0, 2);
    tcase_add_test(tests, all_planners_are_compared_and_drawn);
    tcase_add_test(tests, a_mapper_tour_goes_round_walls_and_reports_a_sealed_goal);
    tcase_add_loop_test(tests, a_malformed_map_names_its_line, 0, COUNT_OF(MALFORMED));
}

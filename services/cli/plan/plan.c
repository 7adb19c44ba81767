#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "services/cli/commands.h"
#include "services/cli/plan/report.h"
#include "services/cli/plan/scenes.h"
#include "services/cli/plan/svg.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

constexpr int METHODS = METHOD_POTENTIAL_FIELD + 1;
constexpr int RANDOM_JOURNEYS = 100;

typedef struct {
    const char *planner, *closed_loop, *portable, *svg, *json, *seed, *from, *to, *journeys;
    const char *settings[MAX_SETTINGS + 1];
} Given;

typedef struct {
    Params params;
    Conditions conditions;
    bool json;
    Standing standings[METHODS];
    int planners;
    Sheet sheet;
} Comparison;

/* Runs each planner on a scene, or on a journey if there is one. */
static void compare(Comparison *comparison, double id, const Course *scene, const Journey *journey)
{
    static uint8_t marks[MAX_MAP_CELLS];
    static Trial trial;
    trial.insight.marks = marks;
    comparison->conditions.seed++;
    for (Standing *standing = comparison->standings;
         standing < comparison->standings + comparison->planners; standing++) {
        comparison->params.planner.method = standing->method;
        if (journey) {
            trial_travel(&trial, comparison->sheet.atlas, journey, &comparison->conditions);
        } else {
            trial_run(&trial, scene, &comparison->conditions);
        }
        standing_add(standing, &trial);
        if (comparison->json) {
            trial_print(&trial, id, journey ? journey->name : "", standing->method);
        } else if (journey && trial.unreachable && standing == comparison->standings) {
            printf("%g: no way leads from %g,%g to %g,%g %s\n", id, (double)journey->from.x,
                   (double)journey->from.y, (double)journey->to.x, (double)journey->to.y,
                   journey->name);
        }
        char title[64];
        TEXT_SET(title, "%s %g, %s", journey ? "journey" : "scene", id,
                 method_name(standing->method));
        svg_add(&comparison->sheet, title, scene, &trial);
    }
}

static void begin_sheet(Comparison *comparison, const char *path, Box view, int count)
{
    Sheet *sheet = &comparison->sheet;
    if (path) {
        if (!svg_may_replace(path)) {
            quit(EXIT_FAILURE, "%s exists and is not one of these drawings: choose another name",
                 path);
        }
        sheet->file = fopen(path, "we");
        if (!sheet->file) {
            quit(EXIT_FAILURE, "%s: %s", path, strerror(errno));
        }
        const int most = SVG_PANELS / comparison->planners;
        sheet->panels = comparison->planners * (count < most ? count : most);
        sheet->view = view;
        svg_begin(sheet);
    }
}

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

static void plan_scenes(Comparison *comparison, const char *path, const Given *given)
{
    static Scenes scenes;
    static Course course;
    Error error;
    if (given->from || given->to || given->journeys) {
        quit(EXIT_USAGE, "--from, --to and --journeys are for maps, which end in .map");
    }
    if (!scenes_open(&scenes, path, &error)) {
        quit(EXIT_FAILURE, "%s%s", error.text,
             has_suffix(path, ".json") ? "" : "\nIf it is a map, end its name in .map or .scen.");
    }
    begin_sheet(comparison, given->svg, scenes.common.walls, cJSON_GetArraySize(scenes.list));
    for (const cJSON *scene = scenes.list->child; scene; scene = scene->next) {
        scene_course(&scenes, scene, &course);
        compare(comparison, cJSON_GetObjectItemCaseSensitive(scene, "id")->valuedouble, &course,
                NULL);
    }
    scenes_close(&scenes);
}

static Vec2 place_of(const char *name, const char *text)
{
    char x[32];
    const char *comma = text ? strchr(text, ',') : NULL;
    if (!comma) {
        quit(EXIT_USAGE, "give both --from and --to, each as X,Y");
    }
    TEXT_SET(x, "%.*s", (int)(comma - text), text);
    return vec2((float)option_number(name, x, 0, -1e6, 1e6),
                (float)option_number(name, comma + 1, 0, -1e6, 1e6));
}

static void plan_map(Comparison *comparison, const char *path, const Given *given)
{
    static Atlas atlas;
    static Course ends;
    Error error;
    if (!atlas_open(&atlas, path, comparison->params.planner.cell, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (given->from || given->to) {
        atlas.journeys[0] = (Journey){place_of("from", given->from), place_of("to", given->to)};
        atlas.journey_count = 1;
    } else if (given->journeys || atlas.journey_count == 0) {
        atlas_draw_journeys(
            &atlas,
            (int)option_count("journeys", given->journeys, RANDOM_JOURNEYS, 1, MAX_JOURNEYS),
            &(Random){comparison->conditions.seed});
    }
    if (atlas.journey_count == 0) {
        quit(EXIT_FAILURE, "%s: found no two places with a way between them: give --from and --to",
             path);
    }
    const Grid *grid = &atlas.grid;
    comparison->sheet.atlas = &atlas;
    begin_sheet(comparison, given->svg,
                box_between(grid->origin, grid_centre(grid, (Cell)grid_cells(grid) - 1)),
                atlas.journey_count);
    for (int i = 0; i < atlas.journey_count; i++) {
        ends.start.position = atlas.journeys[i].from;
        ends.target = atlas.journeys[i].to;
        compare(comparison, i, &ends, &atlas.journeys[i]);
    }
    atlas_close(&atlas);
}

static void set_up(Comparison *comparison, const Given *given)
{
    const bool all = given->planner && text_equal(given->planner, "all");
    Params *params = &comparison->params;
    Error error;
    *params = params_defaults();
    if (!params_set_all(params, given->settings, &error) ||
        (given->planner && !all && !param_set(params, "planner.method", given->planner, &error))) {
        quit(EXIT_USAGE, "%s", error.text);
    }
    comparison->conditions = (Conditions){
        params, given->portable ? &KERNELS_PORTABLE : kernels_best(), given->closed_loop,
        (uint64_t)option_count("seed", given->seed, 1, 0, UINT32_MAX) << 32};
    comparison->json = given->json;
    comparison->planners = all ? METHODS : 1;
    for (int i = 0; i < comparison->planners; i++) {
        comparison->standings[i].method = all ? (Method)i : params->planner.method;
    }
}

int command_plan(int argc, char **argv)
{
    Given given = {0};
    const Usage usage = {
        "dugout plan FILE",
        "Plans every scene of a JSON file, or journeys on a Moving AI grid (.map, .scen) or a\n"
        "Mapper3 map (.map). With --json it prints a line for each: positions every 10 ms, and\n"
        "the time that each call took.",
        "  dugout plan scenes.json --closed-loop\n"
        "  dugout plan scenes.json --planner all --svg paths.svg\n"
        "  dugout plan maze.map --planner ant-colony --set planner.colony=basic\n"
        "  dugout plan office.map --planner a-star --from 1,1.5 --to 17,12\n",
        (Option[]){
            {"planner", "NAME",
             "trajectory (the default), a-star, ant-colony, grid-feedback, bezier-ga, "
             "rolling-window, potential-field or all",
             &given.planner, 0},
            {"closed-loop", NULL, "Plan again every 10 ms along the way", &given.closed_loop, 0},
            {"set", "KEY=VALUE", "Override a parameter; may be repeated", given.settings,
             MAX_SETTINGS - 1},
            {"seed", "N", "For the random searches and journeys (default: 1)", &given.seed, 0},
            {"from", "X,Y", "On a map: one journey's start, in cells or metres", &given.from, 0},
            {"to", "X,Y", "And its goal", &given.to, 0},
            {"journeys", "N", "On a map: random journeys (default: its goals, or else 100)",
             &given.journeys, 0},
            {"portable", NULL, "Do not use AVX2; the paths are the same", &given.portable, 0},
            {"svg", "FILE", "Draw the first 24 paths, with pheromone and convergence", &given.svg,
             0},
            JSON_OPTION(&given.json),
            {0}},
        1,
        1};
    const char *path = options_parse(&usage, argc, argv).words[0];
    static Comparison comparison;
    set_up(&comparison, &given);
    (has_suffix(path, ".map") || has_suffix(path, ".scen") ? plan_map : plan_scenes)(&comparison,
                                                                                     path, &given);
    if (!given.json) {
        standings_print(comparison.standings, comparison.planners);
    }
    if (given.svg) {
        svg_end(&comparison.sheet);
        if (ferror(comparison.sheet.file) | fclose(comparison.sheet.file)) {
            quit(EXIT_FAILURE, "%s: %s", given.svg, strerror(errno));
        }
    }
    return EXIT_SUCCESS;
}

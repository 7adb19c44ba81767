#include "libshared/base/text.h"
#include "libshared/schema/json.h"
#include "services/cli/commands.h"
#include "services/cli/plan/scenes.h"
#include "services/cli/plan/svg.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int scenes, arrived, collided;
    double rest_s, cpu_us, calls;
} Tally;

static void print_trial(const cJSON *id, const Trial *trial)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "id", cJSON_Duplicate(id, false));
    cJSON_AddBoolToObject(json, "arrived", trial->arrived);
    cJSON_AddBoolToObject(json, "collided", trial->collided);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (int i = 0; i < trial->point_count; i++) {
        cJSON *pair = cJSON_CreateArray();
        cJSON_AddItemToArray(pair, json_fixed((double)trial->points[i].x, 6));
        cJSON_AddItemToArray(pair, json_fixed((double)trial->points[i].y, 6));
        cJSON_AddItemToArray(points, pair);
    }
    cJSON *calls = cJSON_AddArrayToObject(json, "cpu_us");
    for (int i = 0; i < trial->call_count; i++) {
        cJSON_AddItemToArray(calls, json_fixed((double)trial->cpu_us[i], 2));
    }
    json_print_line(json);
}

static void count_trial(Tally *tally, const Trial *trial)
{
    tally->scenes++;
    tally->arrived += trial->arrived;
    tally->collided += trial->collided;
    tally->rest_s += trial->arrived ? (double)TRIAL_STEP_S * (trial->point_count - 2) : 0;
    tally->calls += trial->call_count;
    for (int i = 0; i < trial->call_count; i++) {
        tally->cpu_us += (double)trial->cpu_us[i];
    }
}

static void plan_all(const Scenes *scenes, const Kernels *kernels, bool closed_loop, bool json,
                     FILE *svg)
{
    static Course course;
    static Trial trial;
    Tally tally = {0};
    for (const cJSON *scene = scenes->list->child; scene; scene = scene->next) {
        const cJSON *id = cJSON_GetObjectItemCaseSensitive(scene, "id");
        scene_course(scenes, scene, &course);
        trial_run(&trial, &course, kernels, closed_loop);
        if (json) {
            print_trial(id, &trial);
        }
        if (svg) {
            svg_add(svg, tally.scenes, id->valuedouble, &course, &trial);
        }
        count_trial(&tally, &trial);
    }
    if (!json) {
        printf("%d scenes: %d arrive, %d collide\n"
               "at rest on the target after %.3f s on average\n%.2f µs a call (%s)\n",
               tally.scenes, tally.arrived, tally.collided, tally.rest_s / fmax(tally.arrived, 1),
               tally.cpu_us / fmax(tally.calls, 1), kernels->name);
    }
}

int command_plan(int argc, char **argv)
{
    const char *planner = "trajectory";
    const char *closed_loop = NULL;
    const char *portable = NULL;
    const char *svg_path = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout plan SCENES",
        "Plans every scene in a file with the path search that plays matches. With --json it\n"
        "prints a line for each scene: positions every 10 ms, and the time that each call took.",
        "  dugout plan scenes.json --closed-loop\n"
        "  dugout plan scenes.json --svg paths.svg\n",
        (Option[]){{"planner", "NAME", "The planner: trajectory", &planner, 0},
                   {"closed-loop", NULL, "Plan again every 10 ms along the way", &closed_loop, 0},
                   {"portable", NULL, "Do not use AVX2; the paths are the same", &portable, 0},
                   {"svg", "FILE", "Draw the first 24 scenes", &svg_path, 0},
                   JSON_OPTION(&json),
                   {0}},
        1,
        1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    if (!text_equal(planner, "trajectory")) {
        quit(EXIT_USAGE, "there is no planner named \"%s\". The planners are: trajectory", planner);
    }
    static Scenes scenes;
    Error error;
    if (!scenes_open(&scenes, arguments.words[0], &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    FILE *svg = svg_path ? fopen(svg_path, "we") : NULL;
    if (svg) {
        svg_begin(svg, &scenes.common, cJSON_GetArraySize(scenes.list));
    } else if (svg_path) {
        quit(EXIT_FAILURE, "%s: %s", svg_path, strerror(errno));
    }
    plan_all(&scenes, portable ? &KERNELS_PORTABLE : kernels_best(), closed_loop, json, svg);
    scenes_close(&scenes);
    if (svg) {
        svg_end(svg);
        if (ferror(svg) | fclose(svg)) {
            quit(EXIT_FAILURE, "%s: %s", svg_path, strerror(errno));
        }
    }
    return EXIT_SUCCESS;
}

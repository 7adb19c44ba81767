/* A scene file, whose first scene is then driven and drawn. */
#include "libshared/config/params.h"
#include "services/cli/plan/scenes.h"
#include "services/cli/plan/svg.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <string.h>

/* The input's size chooses the planner. The others take far longer, so most sizes get the default.
 */
constexpr int CHOICES = 64;

static void drive(const Course *course, size_t choice)
{
    static uint8_t marks[FIELD_CELLS];
    static Trial trial = {.insight.marks = marks};
    Params params = params_defaults();
    params.planner.method = choice <= METHOD_POTENTIAL_FIELD ? (Method)choice : METHOD_TRAJECTORY;
    trial_run(&trial, course, &(Conditions){&params, kernels_best()});
    assert(trial.point_count > 0 && isfinite(trial.length));
    for (int i = 0; i < trial.point_count; i++) {
        assert(isfinite(trial.points[i].x) && isfinite(trial.points[i].y));
    }
    Sheet sheet = {fopen("/dev/null", "we"), course->walls, .panels = 1};
    svg_begin(&sheet);
    svg_add(&sheet, "", course, &trial);
    fclose(sheet.file);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Scenes scenes;
    static Course course;
    Error error = {0};
    if (!scenes_open(&scenes, scratch_refill(bytes, size), &error)) {
        assert(error.text[0]);
        return;
    }
    if (scenes.list->child) {
        scene_course(&scenes, scenes.list->child, &course);
        drive(&course, size % CHOICES);
    }
    scenes_close(&scenes);
}

void fuzz_seeds(Take *take)
{
    static const char SEED[] =
        "{\"field\":{\"xmin\":-3.0,\"xmax\":3.0,\"ymin\":-2.0,\"ymax\":2.0},"
        "\"robot\":{\"radius\":0.09,\"vmax\":3.0,\"amax\":3.0},\"rects\":[[2.2,-1.0,3.0,1.0]],"
        "\"scenes\":[{\"id\":0,\"start\":[-1.0,0.0],\"vel\":[0.5,1e-1],\"target\":[1.0,0.0],"
        "\"obstacles\":[[0.0,0.0,0.5,0.0,0.09],[0.4,1.0,0.0,-1e0,0.30]]}]}";
    take((const uint8_t *)SEED, strlen(SEED));
}

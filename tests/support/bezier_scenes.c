#include "tests/support/bezier_scenes.h"

#include <stdlib.h>

#define INCH 0.0254f
/* Half the diagonal of its robots, which are 7.5 cm square. */
#define PAPER_RADIUS 0.053f

static const struct {
    Vec2 start, target, controls[2];
    int count;
    Vec2 obstacles[3];
} SCENES[BEZIER_SCENES] = {
    {{36.692743f, 41.450756f},
     {66.653778f, 41.697609f},
     {{48.241841f, 50.744573f}, {53.254995f, 31.42973f}},
     3,
     {{58.641723f, 44.593010f}, {44.698213f, 38.801776f}, {50.245826f, 46.590008f}}},
    {{33.157630f, 38.496868f},
     {70.472038f, 40.930607f},
     {{44.024988f, 50.560026f}, {53.257189f, 25.642964f}},
     3,
     {{55.448612f, 41.740403f}, {44.566250f, 47.852249f}, {44.709438f, 35.569275f}}},
    {{32.700797f, 39.909668f},
     {53.030960f, 46.302879f},
     {{49.543924f, 35.510480f}, {54.669556f, 36.474455f}},
     2,
     {{48.023348f, 42.068897f}, {46.870680f, 49.513710f}}},
};

static CurveScore score(const Genes *genes, const Stretch *stretch)
{
    Curve curve;
    curve_of(&curve, genes);
    return (CurveScore){(double)curve_length(&curve, stretch),
                        (double)curve_time_s(&curve, stretch),
                        (double)curve_clearance(&curve, stretch)};
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values)
{
    qsort(values, BEZIER_SEEDS, sizeof *values, compare);
    return values[BEZIER_SEEDS / 2];
}

BezierTrial bezier_trial(int scene, Merit merit, uint64_t first_seed)
{
    static Course course;
    static Terrain terrain;
    static Stretch stretch;
    course = (Course){.start.position = vec2_scale(SCENES[scene].start, INCH),
                      .target = vec2_scale(SCENES[scene].target, INCH),
                      .limits = {2, 3},
                      .robot_radius = PAPER_RADIUS,
                      .walls.half = {9, 9}};
    for (int i = 0; i < SCENES[scene].count; i++) {
        course_add_disc(&course, vec2_scale(SCENES[scene].obstacles[i], INCH), vec2(0, 0),
                        PAPER_RADIUS);
    }
    terrain_of(&terrain, &course);
    stretch_of(&stretch, &terrain, &course);
    const Vec2 first = stretch_vector(
        &stretch, vec2_scale(vec2_sub(SCENES[scene].controls[0], SCENES[scene].start), INCH));
    const Vec2 second = stretch_vector(
        &stretch, vec2_scale(vec2_sub(SCENES[scene].controls[1], SCENES[scene].start), INCH));
    BezierTrial trial = {score(&(Genes){{first.x, first.y, second.x, second.y}}, &stretch)};
    double lengths[BEZIER_SEEDS];
    double times[BEZIER_SEEDS];
    double gaps[BEZIER_SEEDS];
    for (int i = 0; i < BEZIER_SEEDS; i++) {
        const Genes genes =
            bezier_evolve(&stretch, merit, &(Random){first_seed + (uint64_t)i}, NULL);
        const CurveScore found = score(&genes, &stretch);
        lengths[i] = found.length;
        times[i] = found.time_s;
        gaps[i] = found.gap;
        trial.collisions += found.gap < 0;
    }
    trial.median = (CurveScore){median(lengths), median(times), median(gaps)};
    return trial;
}

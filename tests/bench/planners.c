/* The published planners: what each costs in play, and the Bézier search against its paper. */
#include "libshared/base/clock.h"
#include "libshared/config/params.h"
#include "libshared/service/options.h"
#include "services/cli/lockstep/bout.h"
#include "services/cli/plan/report.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/samples.h"
#include "tests/support/bezier_scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A second planner is given blue's inputs, so that its step can be timed alone. */
static void time_in_play(Method method, Nanos span, Samples *samples)
{
    static Bout bout;
    static Contender contenders[2];
    static Planner twin;
    for (int team = 0; team < 2; team++) {
        contenders[team] =
            (Contender){{strategy_find("default")}, "default", {.params = params_defaults()}};
    }
    contenders[TEAM_BLUE].settings.params.planner.method = method;
    Error error;
    bout_start(&bout, contenders, 1, NULL, &error);
    const LockstepTeam *team = &bout.teams[TEAM_BLUE];
    const Tracking *tracking = &team->tracking;
    twin = team->planner;
    for (uint64_t seen = 0; bout.now < BOUT_START + span; seen = tracking->frame.stamp.seq) {
        bout_play(&bout, PITCH_STEP);
        if (tracking->frame.stamp.seq != seen) {
            struct timespec before;
            struct timespec after;
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
            planner_step(&twin,
                         &(PlannerInput){&tracking->frame, &team->intents, &tracking->settings,
                                         .seat = team->seat},
                         bout.now);
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
            samples_add(samples, 1e6 * (double)(after.tv_sec - before.tv_sec) +
                                     (double)(after.tv_nsec - before.tv_nsec) / 1000);
        }
    }
}

int bench_planners(int argc, char **argv)
{
    options_parse(
        &(Usage){"dugout-bench planners",
                 "Times each planner's whole step for 11 robots, over two minutes of a match."},
        argc, argv);
    static Samples samples;
    puts("| planner | a step |\n| --- | --- |");
    for (Method method = 0; method <= METHOD_POTENTIAL_FIELD; method++) {
        samples.count = 0;
        time_in_play(method, 120 * SECOND, &samples);
        samples_print(&samples, method_name(method), "µs");
    }
    return EXIT_SUCCESS;
}

int bench_bezier(int argc, char **argv)
{
    const char *seed = NULL;
    options_parse(
        &(Usage){"dugout-bench bezier",
                 "Runs the genetic search 100 times on each of its paper's scenes.", NULL,
                 (Option[]){{"seed", "N", "Of the first run (default: 1)", &seed, 0}, {0}}},
        argc, argv);
    puts("| scene | curve | length | time | least gap | collide |\n| --- | --- | --- | --- | --- | "
         "--- |");
    for (int scene = 0; scene < BEZIER_SCENES; scene++) {
        for (Merit merit = MERIT_PAPER; merit <= MERIT_TIME; merit++) {
            const BezierTrial trial =
                bezier_trial(scene, merit, option_count("seed", seed, 1, 0, UINT32_MAX));
            if (merit == MERIT_PAPER) {
                printf("| %d | the paper's | %.3f m | %.3f s | %.0f mm | |\n", scene + 1,
                       trial.paper.length, trial.paper.time_s, 1000 * trial.paper.gap);
            }
            printf("| %d | fitness `%s` | %.3f m | %.3f s | %.0f mm | %d%% |\n", scene + 1,
                   type_label(type_of_Merit(), merit), trial.median.length, trial.median.time_s,
                   1000 * trial.median.gap, trial.collisions);
        }
    }
    return EXIT_SUCCESS;
}

/* What the path search costs as the crowd grows, and how fast the simulator runs. */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/config/params.h"
#include "libshared/physics/robot.h"
#include "libshared/service/options.h"
#include "services/cli/plan/trial.h"
#include "services/simulator/simulator.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int SCENES = 300;

/* Half the obstacles move, and none starts on either end of the way. */
static void make_scene(Course *course, Random *random, int obstacles)
{
    *course = (Course){.limits = {3, 3},
                       .robot_radius = ROBOT_RADIUS,
                       .walls.half = {6.3f, 4.8f},
                       .margin = 0.004f,
                       .prediction_s = INFINITY};
    course->start.position = random_point(random, vec2(6, 4.5f));
    course->target = random_point(random, vec2(6, 4.5f));
    while (course->discs.count < obstacles) {
        const Vec2 place = random_point(random, vec2(6, 4.5f));
        const Vec2 velocity =
            random_point(random, course->discs.count % 2 ? vec2(1.5f, 1.5f) : vec2(0, 0));
        if (vec2_distance(place, course->start.position) > 0.8f &&
            vec2_distance(place, course->target) > 0.3f) {
            course_add_disc(course, place, velocity, ROBOT_RADIUS);
        }
    }
}

static double mean_cost_us(int obstacles, const Kernels *kernels, bool closed_loop)
{
    static Course course;
    static Trial trial;
    const Params params = params_defaults();
    Random random = {(uint64_t)obstacles};
    double sum_us = 0;
    double calls = 0;
    for (int i = 0; i < SCENES; i++) {
        make_scene(&course, &random, obstacles);
        trial_run(&trial, &course, &(Conditions){&params, kernels, closed_loop});
        for (int call = 0; call < trial.call_count; call++) {
            sum_us += (double)trial.cpu_us[call];
        }
        calls += trial.call_count;
    }
    return sum_us / calls;
}

int bench_search(int argc, char **argv)
{
    options_parse(&(Usage){"dugout-bench search",
                           "Times the path search among 5 to 200 obstacles, on both code paths."},
                  argc, argv);
    const int crowds[] = {5, 10, 21, 50, 100, 200};
    printf("| obstacles | first plan, %s / portable | closed loop, %s / portable |\n| --- | --- | "
           "--- |\n",
           kernels_best()->name, kernels_best()->name);
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        printf("| %d |", crowds[i]);
        for (int closed = 0; closed < 2; closed++) {
            printf(" %.1f / %.1f µs |", mean_cost_us(crowds[i], kernels_best(), closed),
                   mean_cost_us(crowds[i], &KERNELS_PORTABLE, closed));
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

int bench_physics(int argc, char **argv)
{
    options_parse(
        &(Usage){"dugout-bench physics",
                 "Times the simulator alone: 22 moving robots, its cameras and its referee."},
        argc, argv);
    static Simulator simulator;
    static Packet packet;
    const SimulatorParams params = params_defaults().simulator;
    const Nanos span = 300 * SECOND;
    Random random = {1};
    simulator_start(&simulator, &params, SECOND);
    const Nanos before = clock_now();
    for (Nanos now = SECOND; now < SECOND + span; now += 10 * MILLISECOND) {
        for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
            Body *body = &simulator.pitch.robots[i % 2][i / 2];
            body->commanded_ns = now;
            body->command =
                now % SECOND
                    ? body->command
                    : (Command){true, .velocity = random_point(&random, vec2(1, 1)), .spin = 1};
        }
        /* A card would take a robot off. */
        simulator.umpire.sheets[0].tally.fouls = simulator.umpire.sheets[1].tally.fouls = 0;
        for (RecordType type; simulator_next(&simulator, &params, now, &packet, &type);) {
        }
    }
    printf("| The simulator alone, with 22 moving robots | %.0f times real time |\n",
           (double)span / (double)(clock_now() - before));
    return EXIT_SUCCESS;
}

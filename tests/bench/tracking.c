#include "services/cli/tracking.h"
#include "libshared/base/clock.h"
#include "libshared/config/params.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A frame of ER-Force's simulator shows the truth this long before its capture time. */
#define SHOWN_BEFORE_S 0.025
#define AHEAD (35 * MILLISECOND)

constexpr int MAX_INSTANTS = 1 << 14;
constexpr int BALL = 2 * MAX_ROBOTS;

typedef struct {
    bool valid;
    Vec2 position, velocity;
} TrueState;

static struct {
    double time_s;
    TrueState objects[BALL + 1];
} truth[MAX_INSTANTS];
static size_t instants;

/* Lines are: t,object,x,y,vx,vy,valid with objects such as ball, b3 and y10. */
static void read_truth(const char *path)
{
    gzFile file = gzopen(path, "rb");
    for (Line line; file && instants < MAX_INSTANTS && gzgets(file, line, sizeof line);) {
        char *at = line;
        const double time_s = strtod(line, &at);
        if (at == line) {
            continue;
        }
        instants += instants == 0 || time_s != truth[instants - 1].time_s;
        const long object =
            at[2] == 'a' ? BALL
                         : strtol(at + 2, NULL, 10) % MAX_ROBOTS + (at[1] == 'y') * MAX_ROBOTS;
        float numbers[5];
        at = strchr(at + 1, ',');
        for (int i = 0; i < 5; i++) {
            numbers[i] = strtof(at + 1, &at);
        }
        truth[instants - 1].time_s = time_s;
        truth[instants - 1].objects[object] =
            (TrueState){numbers[4] != 0, {numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    }
    gzclose(file);
    if (instants < 2) {
        quit(EXIT_FAILURE, "%s holds no truth", path);
    }
}

static TrueState truth_at(double time_s, int object)
{
    static size_t i;
    while (i > 0 && truth[i].time_s > time_s) {
        i--;
    }
    while (i + 2 < instants && truth[i + 1].time_s <= time_s) {
        i++;
    }
    const TrueState *a = &truth[i].objects[object];
    const TrueState *b = &truth[i + 1].objects[object];
    const float share =
        (float)((time_s - truth[i].time_s) / (truth[i + 1].time_s - truth[i].time_s));
    return (TrueState){a->valid && b->valid && share >= 0 && share <= 1,
                       vec2_along(a->position, vec2_sub(b->position, a->position), share),
                       vec2_along(a->velocity, vec2_sub(b->velocity, a->velocity), share)};
}

/* Robot position and velocity, then the ball's. A missing object counts as a metre off. */
static void compare(const Tracking *tracking, Nanos ahead, Samples *errors)
{
    const WorldInput in = tracking_input(tracking);
    const DetectionsFrame *seen = &tracking->detections;
    WorldFrame world;
    world_predict(&tracking->world, &in, seen->stamp.now_ns, (View){0},
                  seen->stamp.capture_ns + seen->jitter_ns + ahead, &world);
    for (int object = 0; object <= BALL; object++) {
        const TrueState real =
            truth_at(seen->camera_time_s - SHOWN_BEFORE_S + (double)ahead / SECOND, object);
        const Robot *robot =
            object < MAX_ROBOTS ? &world.ours[object] : &world.theirs[object % MAX_ROBOTS];
        const TrueState told =
            object == BALL
                ? (TrueState){world.ball.present, world.ball.state.position,
                              world.ball.state.velocity}
                : (TrueState){robot->present, robot->state.position, robot->state.velocity};
        if (real.valid) {
            Samples *kind = errors + (object == BALL ? 2 : 0);
            samples_add(kind, told.valid
                                  ? (double)vec2_distance(told.position, real.position) * 1000
                                  : 1000);
            samples_add(kind + 1, told.valid
                                      ? (double)vec2_distance(told.velocity, real.velocity) * 1000
                                      : 1000);
        }
    }
}

/* A second world takes the same detections, and is timed over each pair of them and a step. */
static void time_frame(const Tracking *tracking, Samples *costs)
{
    static World world;
    static WorldFrame frame;
    static DetectionsFrame first;
    if (tracking->detections.camera == 0) {
        first = tracking->detections;
        return;
    }
    const WorldInput in = tracking_input(tracking);
    const Nanos before = clock_now();
    world_observe(&world, &first, &in);
    world_observe(&world, &tracking->detections, &in);
    world_step(&world, &in, tracking->detections.stamp.now_ns, &frame);
    samples_add(costs, (double)(clock_now() - before) / 1000);
}

int bench_tracking(int argc, char **argv)
{
    const Usage usage = {
        "dugout-bench tracking LOG TRUTH",
        "Compares the world model with the truth of a two-camera log from ER-Force's simulator.",
        .least_words = 2, .most_words = 2};
    char **words = options_parse(&usage, argc, argv).words;
    static Tracking tracking;
    static Samples errors[2][4];
    static Samples costs;
    GameLog log;
    Error error;
    if (!game_log_open(&log, words[0], &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    read_truth(words[1]);
    tracking.settings.params = params_defaults();
    for (Renewed renewed; tracking_next(&tracking, &log, &renewed);) {
        if (renewed.detections) {
            time_frame(&tracking, &costs);
        }
        if (renewed.detections && tracking.detections.camera == 1) {
            compare(&tracking, 0, errors[0]);
            compare(&tracking, AHEAD, errors[1]);
        }
    }
    game_log_close(&log);
    const char *const names[] = {"Robot position, mm", "Robot velocity, mm/s", "Ball position, mm",
                                 "Ball velocity, mm/s"};
    puts("| median / p95 | at the frame's time | 35 ms ahead |\n| --- | --- | --- |");
    for (int i = 0; i < 4; i++) {
        printf("| %s | %.2f / %.1f | %.2f / %.1f |\n", names[i],
               samples_percentile(&errors[0][i], 50), samples_percentile(&errors[0][i], 95),
               samples_percentile(&errors[1][i], 50), samples_percentile(&errors[1][i], 95));
    }
    printf("\nA two-camera frame costs %.1f µs on average, and %.1f µs at p99.\n",
           samples_mean(&costs), samples_percentile(&costs, 99));
    return EXIT_SUCCESS;
}

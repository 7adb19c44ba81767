/* The calibration's fits, on public measurements of real balls and a real robot. */
#include "libshared/physics/kick_fit.h"
#include "libshared/service/options.h"
#include "services/world/delay.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_ROWS = 1 << 14;
constexpr int MAX_COLUMNS = 10;
constexpr int KICK_COLUMNS = 4;

static double rows[MAX_ROWS][MAX_COLUMNS];
static int row_count;

/* Returns the number of columns. The head, and rows of zeros, are left out. */
static int read_table(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        quit(EXIT_FAILURE, "cannot read %s", path);
    }
    int columns = 0;
    row_count = 0;
    for (char line[1024]; row_count < MAX_ROWS && fgets(line, sizeof line, file);) {
        char *at = line;
        for (columns = 0; columns < MAX_COLUMNS && at; columns++) {
            rows[row_count][columns] = strtod(at + (columns > 0), NULL);
            at = strchr(at + 1, ',');
        }
        row_count += rows[row_count][0] != 0;
    }
    fclose(file);
    return columns;
}

static Vec2 pair(int row, int column, double scale)
{
    return vec2((float)(rows[row][column] * scale), (float)(rows[row][column + 1] * scale));
}

/* Rows are x, y, vx, vy in millimetres. They alternate between a long and a short interval, so they
 * are taken in twos; the mean interval is what makes their positions and velocities agree. */
static void fit_kick(const char *path)
{
    int first = 0;
    while (first + 2 < row_count &&
           vec2_distance(pair(first + 1, 0, 1e-3), pair(0, 0, 1e-3)) < 0.01f) {
        first++;
    }
    const Vec2 way =
        vec2_direction(pair(first, 0, 1), pair(first + 40 < row_count ? first + 40 : first, 0, 1));
    int last = first + 40;
    while (last + 12 < row_count && last - first < 2 * MAX_RUN_SAMPLES &&
           vec2_dot(vec2_direction(pair(last + 8, 0, 1), pair(last + 12, 0, 1)), way) > 0.97f) {
        last += 2;
    }
    const int middle = (first + last) / 2;
    float speeds = 0;
    for (int row = middle; row < last; row++) {
        speeds += vec2_length(pair(row, 2, 1));
    }
    const float interval_s = vec2_distance(pair(middle, 0, 1), pair(last, 0, 1)) / speeds;
    Run run = {0};
    for (int row = first + 1; row + 1 < last && run.count < MAX_RUN_SAMPLES; row += 2) {
        run.time_s[run.count] = ((float)(row - first) + 0.5f) * interval_s;
        run.distance[run.count++] = vec2_distance(
            vec2_add(pair(row, 0, 5e-4), pair(row + 1, 0, 5e-4)), pair(first, 0, 1e-3));
    }
    const KickFit fit = kick_fit(&run);
    printf(
        "%s: %.1f m; kick %.2f m/s, slide %.2f and roll %.2f m/s², from %.2f; residual %.1f mm\n",
        path, (double)run.distance[run.count - 1], (double)fit.kick_speed,
        (double)fit.slide_deceleration, (double)fit.roll_deceleration, (double)fit.roll_fraction,
        (double)fit.residual * 1000);
}

/* Rows are a time, then command, position and velocity for each of x, y and heading. Commands are
 * in the field's frame. */
static void fit_delay(const char *path)
{
    static InFlight sent;
    DelayFit fit = {0};
    sent.count = 0;
    for (int i = 0; i < row_count; i++) {
        const double *row = rows[i];
        CommandsFrame commands = {.stamp.now_ns = SECOND + (Nanos)((row[0] - rows[0][0]) * SECOND)};
        commands.robots[0] = (Command){.present = true, .velocity = {(float)row[1], (float)row[4]}};
        in_flight_add(&sent, &commands);
        const DetectionsFrame seen = {
            .stamp.capture_ns = commands.stamp.now_ns,
            .robots_count = 1,
            .robots = {{.position = {(float)row[2], (float)row[5]}, .has_heading = true}}};
        delay_watch(&fit, &sent, &seen, TEAM_BLUE);
    }
    const Delay delay = delay_solve(&fit);
    if (delay.known) {
        printf("%s: delay %.0f ms, gain %.2f, residual %.0f mm/s over %u moves\n", path,
               (double)delay.delay_s * 1000, (double)delay.gain, (double)delay.residual * 1000,
               fit.moves);
    } else {
        printf("%s: no delay stands out in %u moves\n", path, fit.moves);
    }
}

int bench_calibration(int argc, char **argv)
{
    const Usage usage = {
        "dugout-bench calibration CSV...",
        "Fits the kicks of jgocm/kick-analysis, and the runs of RoboCupULaval/IdentBots.",
        .least_words = 1, .most_words = 100};
    for (char **path = options_parse(&usage, argc, argv).words; *path; path++) {
        const int columns = read_table(*path);
        if (row_count < 100) {
            quit(EXIT_FAILURE, "%s has under 100 rows", *path);
        }
        (columns == KICK_COLUMNS ? fit_kick : fit_delay)(*path);
    }
    return EXIT_SUCCESS;
}

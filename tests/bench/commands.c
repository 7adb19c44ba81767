/* The commands that work on files, on a small input and on one ten times the size. */
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/inputs.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Name seed, half, runs;
    Line recording, grid;
    const char *log, *scenes;
} Inputs;

constexpr int SMALL_MATCH_S = 60;

static Inputs make_inputs(int scale)
{
    Random random = {bench_seed()};
    Inputs inputs = {.log = make_log(bench_seed(), SMALL_MATCH_S * scale),
                     .scenes = make_scenes(&random, 1000 * scale)};
    TEXT_SET(inputs.grid, "%s/%d.map", scratch_folder(), scale);
    make_grid(inputs.grid, &random, (int)lround(100 * sqrt(scale)));
    TEXT_SET(inputs.seed, "%u", bench_seed());
    TEXT_SET(inputs.half, "simulator.half_s=%d", SMALL_MATCH_S / 2 * scale);
    TEXT_SET(inputs.runs, "%d", 10 * scale);
    TEXT_SET(inputs.recording, "%s/%d.dugout", scratch_folder(), scale);
    return inputs;
}

static double time_ms(const char *const *argv)
{
    const Nanos before = clock_now();
    const Program program = program_start(argv);
    program_wait(program);
    const Nanos after = clock_now();
    const Ending ending = program_end(program, 0);
    if (ending.status != 0) {
        quit(EXIT_FAILURE, "`dugout %s` failed: %s", argv[1], ending.err);
    }
    return milliseconds(after - before);
}

/* `in` is the small inputs in the command's words, and then the large. */
#define ROW(what, ...)                                                                             \
    do {                                                                                           \
        printf("| %s |", what);                                                                    \
        for (const Inputs *in = both; in < both + 2; in++) {                                       \
            printf("%s %.0f", in == both ? "" : " /", time_ms(PROGRAM(DUGOUT, __VA_ARGS__)));      \
        }                                                                                          \
        puts(" ms |");                                                                             \
    } while (0)

int bench_commands(int argc, char **argv)
{
    options_parse(&(Usage){"dugout-bench commands", "Times each command that works on files."},
                  argc, argv);
    setenv("DUGOUT_CONFIG", scratch_text("{}"), true);
    const Inputs both[] = {make_inputs(1), make_inputs(10)};
    bench_heading("Commands: a small input / ten times that");
    ROW("`match`, of 1 minute's playing time", "match", "--seed", in->seed, "--set", in->half);
    ROW("The same with `--record`", "match", "--seed", in->seed, "--set", in->half, "--record",
        in->recording);
    ROW("`replay --info` of that", "replay", in->recording, "--info");
    ROW("`replay --verify`", "replay", in->recording, "--verify");
    ROW("`replay --csv world`", "replay", in->recording, "--csv", "world");
    ROW("`calibrate`", "calibrate", in->recording, "--dry-run");
    ROW("`track --json`, of a 1-minute log", "track", in->log, "--json");
    ROW("`replay --info` of that log", "replay", in->log, "--info");
    ROW("`drill attack`, 10 runs", "drill", "attack", "--seed", in->seed, "--runs", in->runs);
    ROW("`plan --closed-loop`, 1,000 scenes", "plan", in->scenes, "--closed-loop");
    ROW("The same with `--json`", "plan", in->scenes, "--closed-loop", "--json");
    ROW("`plan --planner a-star`, 100 journeys on 10,000 cells", "plan", in->grid, "--planner",
        "a-star");
    const char *const config = SOURCE_DIR "/deploy/configs/field.json";
    printf("| `config check`; `reference params` | %.0f ms; %.0f ms |\n",
           time_ms(PROGRAM(DUGOUT, "config", "check", config)),
           time_ms(PROGRAM(DUGOUT, "reference", "params")));
    return EXIT_SUCCESS;
}

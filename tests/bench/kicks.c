#include "libshared/config/params.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/samples.h"
#include "tests/support/kick_trial.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int TRIALS = 1000;
constexpr int MAX_SETTINGS = 8;

int bench_kicks(int argc, char **argv)
{
    const char *seed = NULL;
    const char *settings[MAX_SETTINGS + 1] = {0};
    options_parse(&(Usage){"dugout-bench kicks",
                           "Watches 1,000 flat kicks and 1,000 chips in the simulator.", NULL,
                           (Option[]){{"seed", "N", "Of the first (default: 1)", &seed, 0},
                                      {"set", "KEY=VALUE", "A parameter; may be repeated", settings,
                                       MAX_SETTINGS - 1},
                                      {0}}},
                  argc, argv);
    Params params = params_defaults();
    Error error;
    if (!params_set_all(&params, settings, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    static Samples landings;
    static Samples bounces;
    int prompt = 0;
    int mistaken = 0;
    int near = 0;
    for (uint32_t i = 0; i < 2 * TRIALS; i++) {
        const bool chip = i % 2;
        const KickTrial trial =
            kick_trial(&params, (uint32_t)option_number("seed", seed, 1, 0, 1e9) + i, chip);
        prompt += trial.frames_to_detect > 0 && trial.frames_to_detect <= 2;
        mistaken += !chip && trial.taken_for_chip;
        if (chip) {
            near += trial.landing_error <= 0.15f;
            samples_add(&landings, (double)trial.landing_error * 1000);
            samples_add(&bounces, (double)trial.bounce_error * 1000);
        }
    }
    printf("| Kicks detected within two frames | %.1f%% |\n| Flat kicks ever taken for chips | "
           "%.1f%% |\n"
           "| Landings known to 0.15 m by the top of the flight | %.1f%% |\n",
           50.0 * prompt / TRIALS, 100.0 * mistaken / TRIALS, 100.0 * near / TRIALS);
    samples_print(&landings, "Error of that landing point", "mm");
    samples_print(&bounces, "Error 0.3 s past the first bounce", "mm");
    return EXIT_SUCCESS;
}

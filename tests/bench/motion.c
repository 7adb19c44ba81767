#include "libshared/service/options.h"
#include "services/cli/lockstep/entry.h"
#include "tests/bench/benchmarks.h"
#include "tests/support/motion_trials.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Params params;
    uint32_t seed;
    Nanos span;
} Outing;

static Outing parse(const char *synopsis, const char *about, int argc, char **argv)
{
    static Entry entry;
    const char *minutes = NULL;
    options_parse(&(Usage){synopsis, about, NULL,
                           (Option[]){{"minutes", "N", "Simulated (default: 30)", &minutes, 0},
                                      {"seed", "N", "(default: 1)", &entry.seed, 0},
                                      {"set", "KEY=VALUE", "A parameter; may be repeated",
                                       entry.settings, MAX_SETTINGS - 1},
                                      {0}}},
                  argc, argv);
    return (Outing){entry_settings(&entry, NULL).params, entry_seed(&entry),
                    (Nanos)(option_number("minutes", minutes, 30, 0.1, 1000) * 60 * SECOND)};
}

int bench_traffic(int argc, char **argv)
{
    const Outing outing =
        parse("dugout-bench traffic", "Has every robot cross the field through swerving opponents.",
              argc, argv);
    const Traffic traffic = traffic_trial(&outing.params, outing.seed, outing.span);
    printf("%u crossings at a mean %.2f m/s; %u crash fouls of ours, %u of theirs; tracking error "
           "%.1f mm RMS, %.1f mm at top speed\n",
           traffic.crossings, (double)traffic.mean_speed, traffic.crash_fouls,
           traffic.their_crash_fouls, (double)traffic.error * 1000,
           (double)traffic.error_at_speed * 1000);
    return EXIT_SUCCESS;
}

int bench_rogue(int argc, char **argv)
{
    const Outing outing =
        parse("dugout-bench rogue",
              "Counts the fouls of a strategy that sends random and illegal intents.", argc, argv);
    const Rogue rogue = rogue_trial(&outing.params, outing.seed, outing.span);
    printf(
        "%u restarts; %u steps in play with a robot's centre in a forbidden area, or at a wall\n",
        rogue.restarts, rogue.trespasses);
    for (int i = 0; i < EVENT_COUNT; i++) {
        if (rogue.tally.events[i] > 0) {
            printf("%-24s %u\n", EVENT_KINDS[i].name, rogue.tally.events[i]);
        }
    }
    return EXIT_SUCCESS;
}

/* `dugout drill`: plays a drill's runs, and has them scored. */
#include "libshared/config/params.h"
#include "libshared/onboard/sensors.h"
#include "libshared/service/options.h"
#include "services/cli/drill/drill.h"
#include "services/cli/drill/outside.h"
#include "services/cli/drill/scores.h"
#include "services/cli/lockstep/entry.h"
#include "services/cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Two cameras may disagree by this much, and a kick may show this long after the touch. */
#define CAMERA_BLUR 0.03f
#define CAMERA_BLUR_NS (45 * MILLISECOND)

/* Shared with follow_orders, since a strategy takes no context. */
static DrillRun run;

static void follow_orders(const StrategyInput *in, Intent *intents)
{
    (void)in;
    memcpy(intents, run.intents, sizeof run.intents);
}

/* An outside simulator, and the team that plays in it, carry on from one run to the next. */
static void begin_bout(Bout *bout, Outside *outside, const Contender *contenders, uint32_t seed,
                       Tape *tape)
{
    Error error;
    if ((!outside || !outside->bout) && !bout_start(bout, contenders, seed, tape, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (outside && !outside->bout) {
        outside_open(outside, bout);
    }
    if (outside) {
        bout->simulator.umpire.sheets[TEAM_BLUE] = (Sheet){"Blue"};
    }
}

static void set_up(const Drill *drill, Bout *bout, Outside *outside, uint32_t seed)
{
    run = (DrillRun){&bout->simulator.pitch,
                     &bout->simulator.umpire,
                     {seed},
                     .simulator = &bout->simulator,
                     .settings = &bout->teams[TEAM_BLUE].tracking.settings,
                     .told = bout->teams[TEAM_BLUE].intents.robots};
    random_next(&run.random);
    if (drill->set_up) {
        memset(run.pitch->robots, 0, sizeof run.pitch->robots);
        umpire_overrule(run.umpire, run.pitch, CALL_FORCE_START);
        run.umpire->held = true;
        drill->set_up(&run);
    }
    if (outside) {
        outside_arrange(outside);
        run.blur = CAMERA_BLUR;
        run.blur_ns = CAMERA_BLUR_NS;
    }
    run.started_ns = bout->now;
}

static void play_run(const Drill *drill, Outside *outside, const Contender *contenders,
                     uint32_t seed, Tape *tape, Scores *scores)
{
    static Bout bout;
    static DebugFrame said;
    begin_bout(&bout, outside, contenders, seed, tape);
    set_up(drill, &bout, outside, seed);
    bout.teams[TEAM_BLUE].strategy_debug = scores->traces ? &said : NULL;
    DrillResult result = DRILL_RUNNING;
    while (result == DRILL_RUNNING && seconds(bout.now - run.started_ns) < drill->limit_s) {
        if (outside) {
            outside_play(outside);
        } else {
            bout_play(&bout, PITCH_STEP);
        }
        if (said.reasons_count > 0) {
            scores_hear(scores, said.reasons[0].text, seconds(bout.now - run.started_ns));
            said.reasons_count = said.drawings_count = said.values_count = 0;
        }
        result = drill->judge(&run);
    }
    scores_add(scores, seed, result == DRILL_SUCCEEDED, seconds(bout.now - run.started_ns),
               &bout.simulator);
}

static ParamsFrame settings_for(const Drill *drill, const Entry *entry)
{
    Params config = entry_config(entry);
    Error error;
    if (!drill_configure(drill, &config, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    const ParamsFrame settings = entry_override(entry, &config, NULL);
    if (settings.params.simulator.division == DIVISION_FIVE) {
        quit(EXIT_USAGE,
             "the drills need more room than the 5 v 5 field has: use --division A or B");
    }
    if (is_onboard(&settings.params) != (drill->settings != NULL)) {
        quit(EXIT_USAGE, "%s sets vision.source itself: leave that out", drill->name);
    }
    return settings;
}

static void play_runs(const Drill *drill, const Entry *entry, Outside *outside, uint32_t runs,
                      bool traced)
{
    static const Strategy ORDERS = {"drill", follow_orders};
    static Contender contenders[2];
    const Strategy *strategy = drill->strategy ? strategy_find(drill->strategy) : &ORDERS;
    contenders[TEAM_BLUE] = (Contender){{strategy}, strategy->name, settings_for(drill, entry)};
    if (drill->opposed) {
        contenders[TEAM_YELLOW] = contenders[TEAM_BLUE];
        contenders[TEAM_YELLOW].settings.params.strategy = params_defaults().strategy;
    }
    const uint32_t first = entry_seed(entry);
    Tape *tape = entry_open_tape(entry);
    Scores scores = scores_begin(runs, traced);
    ProgressLine progress = {"Drilling"};
    for (uint32_t i = 0; i < runs; i++) {
        play_run(drill, outside, contenders, first + i, tape, &scores);
        progress_show(&progress, (double)i / runs);
    }
    progress_end(&progress);
    entry_close_tape(entry, tape);
    scores_report(&scores, drill->name, entry->json);
}

int command_drill(int argc, char **argv)
{
    Entry entry = {0};
    const char *runs = NULL;
    const char *list = NULL;
    const char *outside = NULL;
    const char *trace = NULL;
    static Outside simulator;
    const Usage usage = {
        "dugout drill NAME",
        "Plays one situation from many random starts in the simulator, and scores each\n"
        "against the ground truth.",
        "  dugout drill placement --runs 200\n"
        "  dugout drill keeper --seed 17 --runs 1 --record save.dugout\n",
        (Option[]){{"runs", "N", "How many (default: 100)", &runs, 0},
                   ENTRY_OPTIONS(entry),
                   {"outside", NULL,
                    "Play in the league simulator that the config names, in real time", &outside,
                    0},
                   {"trace", NULL, "Print each run's chain of behaviours", &trace, 0},
                   {"list", NULL, "Print the drills instead", &list, 0},
                   {0}},
        0,
        1};
    const char *name = options_parse(&usage, argc, argv).words[0];
    for (const Drill *const *each = DRILLS; list && *each; each++) {
        printf("%-10s %s\n", (*each)->name, (*each)->about);
    }
    const Drill *drill = name ? drill_find(name) : NULL;
    if (list) {
        return EXIT_SUCCESS;
    }
    if (!drill) {
        quit(EXIT_USAGE, "say which drill: %s", drill_names(false).text);
    }
    if (outside && (drill->moves_the_ball || drill->settings || drill->opposed)) {
        quit(EXIT_USAGE, "%s needs Dugout's own simulator: leave out --outside", name);
    }
    if (trace && entry.record) {
        quit(EXIT_USAGE, "a recording holds the reasons already: leave out --trace or --record");
    }
    play_runs(drill, &entry, outside ? &simulator : NULL,
              option_count("runs", runs, 100, 1, 1000000), trace);
    return EXIT_SUCCESS;
}

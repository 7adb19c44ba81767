#include "services/cli/drill/drill.h"

#include "libshared/base/array.h"
#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/math/median.h"
#include "libshared/schema/json.h"
#include "libshared/service/options.h"
#include "services/cli/drill/outside.h"
#include "services/cli/lockstep/entry.h"
#include "services/cli/progress.h"

#include <stdio.h>
#include <string.h>

static const Drill *const DRILLS[] = {&PLACEMENT_DRILL, &PASS_DRILL, &SHOT_DRILL, &ONE_TOUCH_DRILL,
                                      &KEEPER_DRILL};

/* Two cameras may disagree by this much, and a kick may show this long after the touch. */
#define CAMERA_BLUR 0.03f
#define CAMERA_BLUR_NS (45 * MILLISECOND)

static DrillRun run;

Vec2 drill_point(DrillRun *drill_run, float margin)
{
    const Field *field = &drill_run->pitch->field;
    for (;;) {
        const Vec2 point =
            random_point(&drill_run->random, vec2_sub(field->half_size, vec2(margin, margin)));
        if (box_distance(field_defense_area(field, copysignf(1, point.x)), point) > margin) {
            return point;
        }
    }
}

bool drill_is_goal(const DrillRun *drill_run)
{
    const Pitch *pitch = drill_run->pitch;
    return pitch->ball.position.x > 0 &&
           fabsf(pitch->ball.position.y) < pitch->field.goal_half_width;
}

void drill_add_robot(DrillRun *drill_run, Team team, uint32_t id, Vec2 place)
{
    drill_run->pitch->robots[team][id] = (Body){
        .present = true,
        .state = {.position = place, .heading = random_between(&drill_run->random, -PI, PI)}};
}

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
    if (!outside || !outside->bout) {
        bout_start(bout, contenders, seed, tape, &error);
    }
    if (outside && !outside->bout) {
        outside_open(outside, bout);
    }
    if (outside) {
        bout->simulator.umpire.sheets[TEAM_BLUE] = (Sheet){"Blue"};
    }
}

/* Returns the time that a success took, or a negative one. */
static float play_run(const Drill *drill, Outside *outside, const Contender *contenders,
                      uint32_t seed, Tape *tape)
{
    static Bout bout;
    begin_bout(&bout, outside, contenders, seed, tape);
    run = (DrillRun){&bout.simulator.pitch, &bout.simulator.umpire, {seed}};
    random_next(&run.random);
    memset(run.pitch->robots, 0, sizeof run.pitch->robots);
    umpire_overrule(run.umpire, run.pitch, CALL_FORCE_START);
    run.umpire->held = true;
    drill->set_up(&run);
    if (outside) {
        outside_arrange(outside);
        run.blur = CAMERA_BLUR;
        run.blur_ns = CAMERA_BLUR_NS;
    }
    run.started_ns = bout.now;

    DrillResult result = DRILL_RUNNING;
    while (result == DRILL_RUNNING && seconds(bout.now - run.started_ns) < drill->limit_s) {
        if (outside) {
            outside_play(outside);
        } else {
            bout_play(&bout, PITCH_STEP);
        }
        result = drill->judge(&run);
    }
    return result == DRILL_SUCCEEDED ? seconds(bout.now - run.started_ns) : -1;
}

static void play_runs(const Drill *drill, const Entry *entry, Outside *outside, uint32_t runs)
{
    static const Strategy ORDERS = {"drill", follow_orders};
    static Contender contenders[2];
    const Strategy *strategy = drill->strategy ? strategy_find(drill->strategy) : &ORDERS;
    contenders[TEAM_BLUE] = (Contender){{strategy}, strategy->name, entry_settings(entry, NULL)};
    if (contenders[TEAM_BLUE].settings.params.simulator.division == DIVISION_FIVE) {
        quit(EXIT_USAGE,
             "the drills need more room than the 5 v 5 field has: use --division A or B");
    }
    const uint32_t first = entry_seed(entry);
    Tape *tape = entry_open_tape(entry);
    float *times_s = memory_resize(NULL, runs * sizeof(float));
    cJSON *failed = cJSON_CreateArray();
    uint32_t succeeded = 0;
    ProgressLine progress = {"Drilling"};
    for (uint32_t i = 0; i < runs; i++) {
        times_s[succeeded] = play_run(drill, outside, contenders, first + i, tape);
        if (times_s[succeeded] < 0) {
            cJSON_AddItemToArray(failed, cJSON_CreateNumber(first + i));
        }
        succeeded += times_s[succeeded] >= 0;
        progress_show(&progress, (double)i / runs);
    }
    progress_end(&progress);
    entry_close_tape(entry, tape);
    const double median_s = succeeded ? (double)median_of(times_s, succeeded) : 0;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "drill", drill->name);
    cJSON_AddNumberToObject(json, "runs", runs);
    cJSON_AddNumberToObject(json, "succeeded", succeeded);
    cJSON_AddItemToObject(json, "median_s",
                          succeeded ? json_fixed(median_s, 3) : cJSON_CreateNull());
    cJSON_AddItemToObject(json, "failed_seeds", failed);
    if (entry->json) {
        json_print_line(json);
    } else {
        printf("%s: %u of %u succeeded (%.1f%%), in a median %.2f s\n", drill->name, succeeded,
               runs, 100.0 * succeeded / runs, median_s);
        if (failed->child) {
            printf("To watch the first failure: --seed %.0f --runs 1 --record FILE\n",
                   failed->child->valuedouble);
        }
        cJSON_Delete(json);
    }
    free(times_s);
}

int command_drill(int argc, char **argv)
{
    Entry entry = {0};
    const char *runs = NULL;
    const char *list = NULL;
    const char *outside = NULL;
    static Outside simulator;
    const Usage usage = {
        "dugout drill NAME",
        "Plays one situation from many random starts in the simulator, and scores "
        "each against the\n"
        "ground truth.",
        "  dugout drill placement --runs 200\n"
        "  dugout drill keeper --seed 17 --runs 1 --record save.dugout\n",
        (Option[]){{"runs", "N", "How many (default: 100)", &runs, 0},
                   ENTRY_OPTIONS(entry),
                   {"outside", NULL,
                    "Play in the league simulator that the config names, in real time", &outside,
                    0},
                   {"list", NULL, "Print the drills instead", &list, 0},
                   {0}},
        0,
        1};
    const char *name = options_parse(&usage, argc, argv).words[0];
    Line names = "";
    for (size_t i = 0; i < COUNT_OF(DRILLS); i++) {
        text_append(names, sizeof names, "%s%s", i ? ", " : "", DRILLS[i]->name);
        if (list) {
            printf("%-10s %s\n", DRILLS[i]->name, DRILLS[i]->about);
        } else if (name && text_equal(name, DRILLS[i]->name)) {
            if (outside && DRILLS[i]->moves_the_ball) {
                quit(EXIT_USAGE, "%s needs Dugout's own simulator: leave out --outside", name);
            }
            play_runs(DRILLS[i], &entry, outside ? &simulator : NULL,
                      option_count("runs", runs, 100, 1, 1000000));
            return EXIT_SUCCESS;
        }
    }
    if (!list) {
        quit(EXIT_USAGE, "say which drill: %s", names);
    }
    return EXIT_SUCCESS;
}

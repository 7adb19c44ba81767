#include "services/cli/match/report.h"

#include "libshared/schema/json.h"

#include <stdio.h>

#define MEMBER cJSON_GetObjectItemCaseSensitive

static const char *const COLORS[] = {"blue", "yellow"};

static cJSON *tally_json(const Tally *tally, const Tally *rival, const char *strategy)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "strategy", strategy);
    cJSON_AddNumberToObject(json, "goals", tally->goals);
    cJSON_AddNumberToObject(json, "passing_goals", tally->passing_goals);
    cJSON_AddNumberToObject(json, "shots", tally->shots);
    cJSON_AddNumberToObject(json, "passes", tally->passes);
    cJSON_AddNumberToObject(json, "possession",
                            round(1e3 * (double)tally->possession_ns /
                                  (double)later(tally->possession_ns + rival->possession_ns, 1)) /
                                1e3);
    cJSON_AddNumberToObject(json, "placements", tally->placements);
    cJSON_AddNumberToObject(json, "placed", tally->placed);
    cJSON_AddNumberToObject(json, "fouls", tally->fouls);
    cJSON_AddNumberToObject(json, "yellow_cards", tally->yellow_cards);
    cJSON_AddNumberToObject(json, "red_cards", tally->red_cards);
    cJSON *events = cJSON_AddObjectToObject(json, "events");
    for (int i = 0; i < EVENT_COUNT; i++) {
        cJSON_AddNumberToObject(events, EVENT_KINDS[i].name, tally->events[i]);
    }
    return json;
}

cJSON *result_json(const GameResult *result, const Contender contenders[2])
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seed", result->seed);
    cJSON_AddItemToObject(
        json, "division",
        json_from(TYPE_OF(Division), &contenders[0].settings.params.simulator.division));
    cJSON_AddNumberToObject(json, "simulated_s", (double)result->simulated_ns / SECOND);
    cJSON_AddBoolToObject(json, "finished", result->finished);
    for (int team = 0; team < 2; team++) {
        cJSON_AddItemToObject(
            json, COLORS[team],
            tally_json(&result->tallies[team], &result->tallies[1 - team], contenders[team].name));
    }
    return json;
}

static double figure_of(const cJSON *game, int team, const char *name)
{
    const cJSON *side = MEMBER(game, COLORS[team]);
    const cJSON *figure =
        MEMBER(side, name) ? MEMBER(side, name) : MEMBER(MEMBER(side, "events"), name);
    return cJSON_IsNumber(figure) ? figure->valuedouble : 0;
}

/* Student's t for 95%, to within 2% from two games up. */
static double t_factor(double count)
{
    const double freedom = count - 1;
    return freedom == 1
               ? 12.71
               : 1.96 + 2.4 / freedom + 4.2 / (freedom * freedom) * (freedom < 3 ? 1.08 : 0.85);
}

static void print_row(const cJSON *games, const char *name, bool even_if_zero)
{
    const double count = cJSON_GetArraySize(games);
    double sums[2] = {0};
    double squares[2] = {0};
    for (const cJSON *game = games->child; game; game = game->next) {
        for (int team = 0; team < 2; team++) {
            sums[team] += figure_of(game, team, name);
            squares[team] += pow(figure_of(game, team, name), 2);
        }
    }
    if (!even_if_zero && sums[0] + sums[1] == 0) {
        return;
    }
    printf("%-24s", name);
    for (int team = 0; team < 2; team++) {
        const double variance =
            fmax(squares[team] - sums[team] * sums[team] / count, 0) / fmax(count - 1, 1);
        printf(" %8.2f ", sums[team] / count);
        if (count > 1) {
            printf("± %-9.2f", t_factor(count) * sqrt(variance / count));
        } else {
            printf("%11s", "");
        }
    }
    putchar('\n');
}

/* Wilson's interval, which holds up near 0 and 100%. */
static void print_wins(const cJSON *games)
{
    const double count = cJSON_GetArraySize(games);
    const double z = 1.96;
    printf("%-24s", "wins");
    for (int team = 0; team < 2; team++) {
        double wins = 0;
        for (const cJSON *game = games->child; game; game = game->next) {
            wins += figure_of(game, team, "goals") > figure_of(game, 1 - team, "goals");
        }
        const double centre = (wins + z * z / 2) / (count + z * z);
        const double half = z * sqrt(wins * (count - wins) / count + z * z / 4) / (count + z * z);
        printf(" %8.0f (%3.0f-%3.0f%%) ", wins, 100 * fmax(centre - half, 0),
               100 * (centre + half));
    }
    putchar('\n');
}

void summary_print(const cJSON *games)
{
    const cJSON *blue = MEMBER(games->child, "blue");
    int unfinished = 0;
    for (const cJSON *game = games->child; game; game = game->next) {
        unfinished += !cJSON_IsTrue(MEMBER(game, "finished"));
    }
    printf("\n%4d games, %4d stalled %8.20s %11s %8.20s\n", cJSON_GetArraySize(games), unfinished,
           cJSON_GetStringValue(MEMBER(blue, "strategy")), "",
           cJSON_GetStringValue(MEMBER(MEMBER(games->child, "yellow"), "strategy")));
    print_wins(games);
    for (const cJSON *figure = blue->child; figure; figure = figure->next) {
        if (cJSON_IsNumber(figure)) {
            print_row(games, figure->string, true);
        }
    }
    for (int i = 0; i < EVENT_COUNT; i++) {
        print_row(games, EVENT_KINDS[i].name, false);
    }
}

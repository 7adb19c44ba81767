#include "services/cli/match/summary.h"

#include "libshared/service/options.h"
#include "services/cli/match/result.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEMBER cJSON_GetObjectItemCaseSensitive

/* Five times what a game's line takes. */
constexpr int LONGEST_LINE = 8192;

static const char *strategy_of(const cJSON *game, Team team)
{
    return cJSON_GetStringValue(MEMBER(MEMBER(game, RESULT_COLORS[team]), "strategy"));
}

static double figure_of(const cJSON *game, int team, const char *name)
{
    const cJSON *side = MEMBER(game, RESULT_COLORS[team]);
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
           strategy_of(games->child, TEAM_BLUE), "", strategy_of(games->child, TEAM_YELLOW));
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

void summary_of_file(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file) {
        quit(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    }
    cJSON *games = cJSON_CreateArray();
    char line[LONGEST_LINE];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (line[strspn(line, " \t\r\n")] == '\0') {
            continue;
        }
        cJSON *game = cJSON_ParseWithOpts(line, NULL, true);
        const cJSON *first = games->child ? games->child : game;
        if (!strategy_of(game, TEAM_BLUE) || !strategy_of(game, TEAM_YELLOW)) {
            quit(EXIT_FAILURE, "%s:%d: not a line from `dugout match --json`", path, number);
        }
        if (strcmp(strategy_of(game, TEAM_BLUE), strategy_of(first, TEAM_BLUE)) != 0 ||
            strcmp(strategy_of(game, TEAM_YELLOW), strategy_of(first, TEAM_YELLOW)) != 0) {
            quit(EXIT_FAILURE, "%s:%d: a game between other strategies than the first", path,
                 number);
        }
        cJSON_AddItemToArray(games, game);
    }
    if (ferror(file)) {
        quit(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    }
    if (!games->child) {
        quit(EXIT_FAILURE, "%s has no games", path);
    }
    summary_print(games);
    cJSON_Delete(games);
    fclose(file);
}

#include "services/cli/drill/scores.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/math/median.h"
#include "libshared/schema/json.h"

#include <stdio.h>

#define BRIEF_S 0.1f

Scores scores_begin(uint32_t runs, bool traced)
{
    return (Scores){.times_s = memory_resize(NULL, runs * sizeof(float)),
                    .failed_seeds = cJSON_CreateArray(),
                    .traces = traced ? cJSON_CreateArray() : NULL};
}

void scores_hear(Scores *scores, const char *reason, float time_s)
{
    scores->chain = scores->chain ? scores->chain : cJSON_CreateArray();
    const cJSON *first = scores->chain->child;
    if (!text_equal(reason, scores->doing)) {
        TEXT_SET(scores->doing, "%s", reason);
        scores->since_s = time_s;
    } else if (time_s - scores->since_s > BRIEF_S &&
               !(first && text_equal(first->prev->valuestring, reason))) {
        cJSON_AddItemToArray(scores->chain, cJSON_CreateString(reason));
    }
}

void scores_add(Scores *scores, uint32_t seed, bool succeeded, float time_s,
                const Simulator *simulator)
{
    scores->runs++;
    if (succeeded) {
        scores->times_s[scores->succeeded++] = time_s;
    } else {
        cJSON_AddItemToArray(scores->failed_seeds, cJSON_CreateNumber(seed));
    }
    scores->onboard = simulator->rover.present;
    scores->touched += simulator->rover.touches > 0;
    scores->meetings += simulator->script.meetings;
    if (scores->traces) {
        cJSON *trace = cJSON_CreateObject();
        cJSON_AddNumberToObject(trace, "seed", seed);
        cJSON_AddBoolToObject(trace, "succeeded", succeeded);
        cJSON_AddNumberToObject(trace, "time_s", round((double)time_s * 100) / 100);
        cJSON_AddItemToObject(trace, "chain", scores->chain ? scores->chain : cJSON_CreateArray());
        cJSON_AddItemToArray(scores->traces, trace);
        scores->chain = NULL;
        scores->doing[0] = '\0';
    }
}

static void print_text(const Scores *scores, const char *drill, double median_s)
{
    const cJSON *trace = NULL;
    cJSON_ArrayForEach (trace, scores->traces) {
        printf("seed %.0f %s %.1f s:", cJSON_GetObjectItem(trace, "seed")->valuedouble,
               cJSON_IsTrue(cJSON_GetObjectItem(trace, "succeeded")) ? "succeeded in"
                                                                     : "failed after",
               cJSON_GetObjectItem(trace, "time_s")->valuedouble);
        const cJSON *first = cJSON_GetObjectItem(trace, "chain")->child;
        for (const cJSON *step = first; step; step = step->next) {
            printf("%s %s", step == first ? "" : " >", step->valuestring);
        }
        putchar('\n');
    }
    printf("%s: %u of %u succeeded (%.1f%%), in a median %.2f s\n", drill, scores->succeeded,
           scores->runs, 100.0 * scores->succeeded / scores->runs, median_s);
    if (scores->onboard) {
        printf("It touched something in %u, and met %u moving obstacles.\n", scores->touched,
               scores->meetings);
    }
    if (scores->failed_seeds->child) {
        printf("To watch the first failure: --seed %.0f --runs 1 --record FILE\n",
               scores->failed_seeds->child->valuedouble);
    }
}

void scores_report(Scores *scores, const char *drill, bool json)
{
    const double median_s =
        scores->succeeded ? (double)median_of(scores->times_s, scores->succeeded) : 0;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "drill", drill);
    cJSON_AddNumberToObject(report, "runs", scores->runs);
    cJSON_AddNumberToObject(report, "succeeded", scores->succeeded);
    cJSON_AddItemToObject(report, "median_s",
                          scores->succeeded ? json_fixed(median_s, 3) : cJSON_CreateNull());
    cJSON_AddItemToObject(report, "failed_seeds", scores->failed_seeds);
    if (scores->onboard) {
        cJSON_AddNumberToObject(report, "touched", scores->touched);
        cJSON_AddNumberToObject(report, "moving_obstacles", scores->meetings);
    }
    if (scores->traces) {
        cJSON_AddItemToObject(report, "traces", scores->traces);
    }
    if (json) {
        json_print_line(report);
    } else {
        print_text(scores, drill, median_s);
        cJSON_Delete(report);
    }
    free(scores->times_s);
}

#include "services/cli/plan/report.h"

#include "libshared/schema/json.h"

#include <stdio.h>

const char *method_name(Method method)
{
    return type_label(type_of_Method(), method);
}

static void add_numbers(cJSON *array, const float *numbers, int count, int decimals)
{
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, json_fixed((double)numbers[i], decimals));
    }
}

void trial_print(const Trial *trial, double id, const char *name, Method method)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", id);
    if (*name) {
        cJSON_AddStringToObject(json, "goal", name);
    }
    cJSON_AddStringToObject(json, "planner", method_name(method));
    cJSON_AddBoolToObject(json, "arrived", trial->arrived);
    cJSON_AddBoolToObject(json, "collided", trial->collided);
    cJSON_AddBoolToObject(json, "unreachable", trial->unreachable);
    cJSON_AddItemToObject(json, "length", json_fixed((double)trial->length, 4));
    cJSON_AddItemToObject(json, "arrival_s",
                          trial->arrived ? json_fixed(trial_arrival_s(trial), 2)
                                         : cJSON_CreateNull());
    if (trial->optimal > 0) {
        cJSON_AddItemToObject(json, "optimal", json_fixed((double)trial->optimal, 4));
    }
    if (trial->grid_length > 0) {
        cJSON_AddItemToObject(json, "grid_length", json_fixed((double)trial->grid_length, 4));
    }
    cJSON_AddNumberToObject(json, "takeovers", trial->takeovers);
    add_numbers(cJSON_AddArrayToObject(json, "history"), trial->insight.history,
                trial->insight.iterations, 4);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (int i = 0; i < trial->point_count; i++) {
        cJSON *pair = cJSON_CreateArray();
        add_numbers(pair, (float[]){trial->points[i].x, trial->points[i].y}, 2, 6);
        cJSON_AddItemToArray(points, pair);
    }
    add_numbers(cJSON_AddArrayToObject(json, "cpu_us"), trial->cpu_us, trial->call_count, 2);
    json_print_line(json);
}

static int iterations_to_best(const Insight *insight)
{
    int count = insight->iterations;
    while (count > 1 && insight->history[count - 2] == insight->history[count - 1]) {
        count--;
    }
    return count;
}

void standing_add(Standing *standing, const Trial *trial)
{
    standing->trials += !trial->unreachable;
    standing->unreachable += trial->unreachable;
    standing->arrived += trial->arrived;
    standing->collided += trial->collided;
    standing->length += trial->arrived ? (double)trial->length : 0;
    standing->arrival_s += trial->arrived ? trial_arrival_s(trial) : 0;
    if (trial->grid_length > 0) {
        standing->searches++;
        standing->excess += (double)(trial->grid_length / trial->optimal) - 1;
        standing->iterations += iterations_to_best(&trial->insight);
    }
    standing->calls += trial->call_count;
    for (int i = 0; i < trial->call_count; i++) {
        standing->cpu_us += (double)trial->cpu_us[i];
        standing->slowest_us = fmax(standing->slowest_us, (double)trial->cpu_us[i]);
    }
}

void standings_print(const Standing *standings, int count)
{
    bool searched = false;
    for (int i = 0; i < count; i++) {
        searched |= standings[i].searches > 0;
    }
    printf("%-16s %11s %8s %9s %10s %10s %11s%s\n", "planner", "arrive", "collide", "length m",
           "arrival s", "call us", "slowest us", searched ? "  over optimal  iterations" : "");
    for (const Standing *standing = standings; standing < standings + count; standing++) {
        const double arrived = fmax(standing->arrived, 1);
        printf("%-16s %5d/%-5d %8d %9.2f %10.3f %10.2f %11.0f", method_name(standing->method),
               standing->arrived, standing->trials, standing->collided, standing->length / arrived,
               standing->arrival_s / arrived, standing->cpu_us / fmax(standing->calls, 1),
               standing->slowest_us);
        if (standing->searches > 0) {
            printf(" %12.2f%% %11.1f",
                   round(1e4 * standing->excess / standing->searches) / 100 + 0.0,
                   standing->iterations / standing->searches);
        }
        putchar('\n');
    }
    if (standings->unreachable > 0) {
        printf("%d more cannot be reached\n", standings->unreachable);
    }
}

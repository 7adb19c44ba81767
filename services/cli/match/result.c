#include "services/cli/match/result.h"

#include "libshared/schema/json.h"

const char *const RESULT_COLORS[] = {"blue", "yellow"};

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
            json, RESULT_COLORS[team],
            tally_json(&result->tallies[team], &result->tallies[1 - team], contenders[team].name));
    }
    return json;
}

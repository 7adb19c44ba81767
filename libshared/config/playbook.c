#include "libshared/config/playbook.h"

#include "libshared/base/text.h"
#include "libshared/config/json_file.h"
#include "libshared/schema/json.h"

#include <string.h>
#include <strings.h>
#include <zlib.h>

constexpr int MAX_PLAYBOOK_BYTES = 1 << 20;

static const unsigned char built_in_playbook[] = {
#embed "../../deploy/playbook.json" suffix(, 0)
};

#define MEMBER cJSON_GetObjectItemCaseSensitive

/* `keys` ends with NULL. */
static bool has_only(const cJSON *object, const char *const *keys, Error *error)
{
    if (!cJSON_IsObject(object)) {
        return FAIL(error, "write an object, as in {\"%s\": ...}", keys[0]);
    }
    for (const cJSON *item = object->child; item; item = item->next) {
        Line known = "";
        bool found = false;
        for (const char *const *key = keys; *key; key++) {
            found |= text_equal(*key, item->string);
            text_append(known, sizeof known, "%s%s", key == keys ? "" : ", ", *key);
        }
        if (!found || MEMBER(object, item->string) != item) {
            return found ? FAIL(error, "\"%s\" is given twice: remove one", item->string)
                         : FAIL(error, "\"%.40s\" is not one of: %s", item->string, known);
        }
    }
    return true;
}

static bool read_point(const cJSON *run, const char *key, Vec2 *point, Error *error)
{
    const cJSON *pair = MEMBER(run, key);
    const double x = cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0));
    const double y = cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1));
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 || !(fabs(x) <= 1 && fabs(y) <= 1)) {
        return FAIL(error, "\"%s\" must be [x, y], as shares of the half field from -1 to 1", key);
    }
    *point = vec2((float)x, (float)y);
    return true;
}

static bool read_runs(const cJSON *runs, Play *play, Error *error)
{
    if (play->when >= OCCASION_PASS_AND_SHOOT) {
        return !runs || FAIL(error, "a tactic of open play has no \"runs\"");
    }
    if (!cJSON_IsArray(runs) || !runs->child || cJSON_GetArraySize(runs) > MAX_RUNS) {
        return FAIL(error, "\"runs\" must be a list of 1 to %d runs", MAX_RUNS);
    }
    for (const cJSON *item = runs->child; item; item = item->next) {
        PlayRun *run = &play->runs[play->runs_count++];
        if (!has_only(item, (const char *[]){"from", "to", NULL}, error) ||
            !read_point(item, "from", &run->from, error) ||
            !read_point(item, "to", &run->to, error)) {
            return FAIL(error, "run %u: %s", play->runs_count, error->text);
        }
    }
    return true;
}

static bool read_occasion(const char *text, Occasion *when, Error *error)
{
    const Type *type = TYPE_OF(Occasion);
    Line known = "";
    for (uint32_t i = 0; i < type->count; i++) {
        if (text && strcasecmp(text, type->labels[i]) == 0) {
            *when = i;
            return true;
        }
        text_append(known, sizeof known, "%s%s", i ? ", " : "", type->labels[i]);
    }
    return FAIL(error, "\"when\" must be one of: %s; not \"%.40s\"", known, text ? text : "");
}

static bool read_play(const cJSON *json, Play *play, Error *error)
{
    if (!has_only(json, (const char *[]){"name", "when", "weight", "chip", "runs", NULL}, error)) {
        return false;
    }
    const char *name = cJSON_GetStringValue(MEMBER(json, "name"));
    TEXT_SET(play->name, "%s", name ? name : "");
    text_make_printable(play->name);
    if (!name || !*name || !text_equal(name, play->name)) {
        return FAIL(
            error,
            "it needs a \"name\" of up to %zu bytes, on one line and with no control characters",
            sizeof(Name) - 1);
    }
    const double weight = MEMBER(json, "weight") ? cJSON_GetNumberValue(MEMBER(json, "weight")) : 1;
    if (!(weight >= 0 && weight <= (double)GREATEST_WEIGHT)) {
        return FAIL(error, "\"weight\" must be a number from 0 (never) to %g",
                    (double)GREATEST_WEIGHT);
    }
    if (MEMBER(json, "chip") && !cJSON_IsBool(MEMBER(json, "chip"))) {
        return FAIL(error, "\"chip\" must be true or false");
    }
    play->weight = (float)weight;
    play->chip = cJSON_IsTrue(MEMBER(json, "chip"));
    return read_occasion(cJSON_GetStringValue(MEMBER(json, "when")), &play->when, error) &&
           read_runs(MEMBER(json, "runs"), play, error);
}

static bool read_playbook(const cJSON *root, Playbook *playbook, Error *error)
{
    const cJSON *plays = MEMBER(root, "plays");
    if (!json_check_version(root, PLAYBOOK_VERSION, error) ||
        !has_only(root, (const char *[]){"plays", "version", NULL}, error)) {
        return false;
    }
    if (!cJSON_IsArray(plays) || cJSON_GetArraySize(plays) > MAX_PLAYS) {
        return FAIL(error, "\"plays\" must be a list of at most %d", MAX_PLAYS);
    }
    for (const cJSON *item = plays->child; item; item = item->next) {
        Play *play = &playbook->plays[playbook->plays_count++];
        if (!read_play(item, play, error)) {
            return FAIL(error, "play %u: %s", playbook->plays_count, error->text);
        }
        for (const Play *other = playbook->plays; other < play; other++) {
            if (text_equal(other->name, play->name)) {
                return FAIL(error, "two plays are named \"%s\": rename one", play->name);
            }
        }
    }
    return true;
}

bool playbook_load(const char *path, Playbook *playbook, Error *error)
{
    cJSON *root = *path ? json_file_read(path, MAX_PLAYBOOK_BYTES, error)
                        : cJSON_Parse((const char *)built_in_playbook);
    if (!root) {
        return false;
    }
    Playbook read = {0};
    const bool sound = read_playbook(root, &read, error);
    cJSON_Delete(root);
    if (!sound) {
        text_make_printable(error->text);
        return FAIL(error, "%s: %s", path, error->text);
    }
    *playbook = read;
    return true;
}

uint32_t play_key(const Play *play)
{
    const uLong name = crc32(0, (const Bytef *)play->name, (uInt)strlen(play->name));
    return (uint32_t)crc32(name, (const Bytef *)&play->weight, sizeof play->weight) >> 1;
}

static cJSON *point_json(Vec2 point)
{
    return cJSON_CreateDoubleArray(
        (double[]){round((double)point.x * 1e6) / 1e6, round((double)point.y * 1e6) / 1e6}, 2);
}

cJSON *playbook_json(const Playbook *playbook, const Lessons *lessons)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", PLAYBOOK_VERSION);
    cJSON *plays = cJSON_AddArrayToObject(root, "plays");
    for (uint32_t i = 0; i < playbook->plays_count; i++) {
        const Play *play = &playbook->plays[i];
        const bool learned = i < lessons->plays_count && lessons->plays[i].key == play_key(play);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "name", play->name);
        cJSON_AddItemToObject(json, "when", json_from(TYPE_OF(Occasion), &play->when));
        cJSON_AddNumberToObject(
            json, "weight",
            round((double)(learned ? lessons->plays[i].weight : play->weight) * 1e4) / 1e4);
        cJSON_AddBoolToObject(json, "chip", play->chip);
        cJSON *runs = play->runs_count ? cJSON_AddArrayToObject(json, "runs") : NULL;
        for (const PlayRun *run = play->runs; run < play->runs + play->runs_count; run++) {
            cJSON *item = cJSON_CreateObject();
            cJSON_AddItemToObject(item, "from", point_json(run->from));
            cJSON_AddItemToObject(item, "to", point_json(run->to));
            cJSON_AddItemToArray(runs, item);
        }
        cJSON_AddItemToArray(plays, json);
    }
    return root;
}

/* As it would be saved, less the weights, which learning changes. */
static cJSON *moves_json(Playbook playbook)
{
    for (uint32_t i = 0; i < playbook.plays_count; i++) {
        playbook.plays[i].weight = 0;
    }
    return playbook_json(&playbook, &(Lessons){0});
}

const Play *playbook_find_missing(const Playbook *from, const Playbook *in)
{
    cJSON *wanted = moves_json(*from);
    cJSON *present = moves_json(*in);
    const Play *play = from->plays;
    for (const cJSON *item = MEMBER(wanted, "plays")->child; item; item = item->next, play++) {
        const cJSON *other = MEMBER(present, "plays")->child;
        while (other && !cJSON_Compare(item, other, true)) {
            other = other->next;
        }
        if (!other) {
            break;
        }
    }
    cJSON_Delete(wanted);
    cJSON_Delete(present);
    return play < from->plays + from->plays_count ? play : NULL;
}

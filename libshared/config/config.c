#include "libshared/config/config.h"

#include "libshared/base/text.h"
#include "libshared/config/json_file.h"
#include "libshared/schema/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int MAX_KEYS = 256;
constexpr int MAX_VALUE = 1024;

typedef struct {
    Params params;
    const Member *seen[MAX_KEYS];
    size_t seen_count;
} Loading;

/* Appends a value as it would be typed to `dugout set`. */
static bool append_value(const cJSON *value, char *out)
{
    const char *comma = *out ? "," : "";
    if (cJSON_IsString(value)) {
        text_append(out, MAX_VALUE, "%s%s", comma, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        text_append(out, MAX_VALUE, "%s%.15g", comma, value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        text_append(out, MAX_VALUE, "%s%s", comma, cJSON_IsTrue(value) ? "true" : "false");
    } else {
        return false;
    }
    return strlen(out) < MAX_VALUE - 1;
}

static bool value_text(const Member *member, const cJSON *value, char *out)
{
    if (member->shape != SHAPE_LIST || !cJSON_IsArray(value)) {
        return append_value(value, out);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        /* Joined up, these would move every later entry to another robot. */
        const char *text = cJSON_GetStringValue(item);
        if ((text && (!*text || strchr(text, ','))) || !append_value(item, out)) {
            return false;
        }
    }
    return true;
}

static bool load_value(Loading *loading, const char *key, const cJSON *value, Error *error)
{
    Param param;
    if (!param_find(key, &param, error)) {
        return false;
    }
    for (size_t i = 0; i < loading->seen_count; i++) {
        if (loading->seen[i] == param.member) {
            return FAIL(error, "%s is given twice: remove one", key);
        }
    }
    loading->seen[loading->seen_count++] = param.member;
    char text[MAX_VALUE] = "";
    if (!value_text(param.member, value, text)) {
        param_describe(param.member, text, sizeof text);
        return FAIL(error, "%s: write %s", key, text);
    }
    return param_set(&loading->params, key, text, error);
}

static bool load_group(Loading *loading, const cJSON *group, Error *error)
{
    const Member *known = type_member(TYPE_OF(Params), group->string);
    if (known && !cJSON_IsObject(group)) {
        return FAIL(error, "\"%s\" is a group: write \"%s\": {\"%s\": ...}", known->name,
                    known->name, known->type()->members[0].name);
    }
    if (!cJSON_IsObject(group) || (!known && !group->child)) {
        return load_value(loading, group->string, group, error);
    }
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, group) {
        char key[128];
        TEXT_SET(key, "%s.%s", group->string, value->string);
        if (!load_value(loading, key, value, error)) {
            return false;
        }
    }
    return true;
}

static bool load_root(Loading *loading, const cJSON *root, Error *error)
{
    if (!cJSON_IsObject(root)) {
        return FAIL(error, "a config is one JSON object, as in {\"team\": {\"color\": \"blue\"}}");
    }
    /* Before the keys, since a later version's keys would only give a misleading error. */
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(root, "version");
    if (!json_check_version(root, CONFIG_VERSION, error)) {
        return false;
    }
    const cJSON *group = NULL;
    cJSON_ArrayForEach (group, root) {
        if (group != version && text_equal(group->string, "version")) {
            return FAIL(error, "version is given twice: remove one");
        }
        if (group != version && !load_group(loading, group, error)) {
            return false;
        }
    }
    return true;
}

const char *config_default_path(void)
{
    const char *path = getenv("DUGOUT_CONFIG");
    return path ? path : SYSTEM_CONFIG;
}

bool config_load(const char *path, Params *params, Error *error)
{
    Loading loading = {.params = params_defaults()};
    /* A link to a file that has gone is a mistake, not a wish for the defaults. */
    if (!path && lstat(config_default_path(), &(struct stat){0}) != 0 && errno == ENOENT) {
        *params = loading.params;
        return true;
    }
    path = path ? path : config_default_path();
    cJSON *root = json_file_read(path, MAX_CONFIG_BYTES, error);
    if (!root) {
        return false;
    }
    const bool loaded = load_root(&loading, root, error);
    cJSON_Delete(root);
    if (!loaded) {
        text_make_printable(error->text);
        return FAIL(error, "%s: %s", path, error->text);
    }
    *params = loading.params;
    return true;
}

cJSON *config_json(const Params *params)
{
    cJSON *json = json_from(TYPE_OF(Params), params);
    cJSON_AddNumberToObject(json, "version", CONFIG_VERSION);
    return json;
}

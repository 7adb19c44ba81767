#include "libshared/config/config_edit.h"

#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/config/json_file.h"

#include <string.h>
#include <unistd.h>

static void change(cJSON *root, const cJSON *value)
{
    Name group;
    const char *name = strchr(value->string, '.') + 1;
    TEXT_SET(group, "%.*s", (int)(name - 1 - value->string), value->string);
    /* A config may also spell a key whole, or open a group twice. */
    cJSON *holder = NULL;
    cJSON *each = NULL;
    cJSON_ArrayForEach (each, root) {
        const bool whole = text_equal(each->string, value->string);
        if (whole ||
            (text_equal(each->string, group) && cJSON_GetObjectItemCaseSensitive(each, name))) {
            cJSON_ReplaceItemInObjectCaseSensitive(
                whole ? root : each, whole ? value->string : name, cJSON_Duplicate(value, true));
            return;
        }
        holder = text_equal(each->string, group) ? each : holder;
    }
    cJSON_AddItemToObject(holder ? holder : cJSON_AddObjectToObject(root, group), name,
                          cJSON_Duplicate(value, true));
}

static bool is_valid(const char *path, Error *error)
{
    Params params;
    return config_load(path, &params, error);
}

bool config_edit(const char *path, const cJSON *changes, Error *error)
{
    const bool exists = access(path, F_OK) == 0;
    if (exists && !is_valid(path, error)) {
        return false;
    }
    cJSON *root = exists ? json_file_read(path, MAX_CONFIG_BYTES, error) : cJSON_CreateObject();
    if (!root) {
        return false;
    }
    if (!cJSON_HasObjectItem(root, "version")) {
        cJSON_AddNumberToObject(root, "version", CONFIG_VERSION);
    }
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, changes) {
        change(root, value);
    }
    const bool written = json_file_write(path, root, is_valid, error);
    cJSON_Delete(root);
    return written;
}

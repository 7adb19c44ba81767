#include "libshared/schema/json.h"

#include "libshared/net/endpoint.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* cJSON holds numbers as doubles: it would round times, and print a float's noise digits. */
[[gnu::format(printf, 1, 2)]] static cJSON *printed(const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return cJSON_CreateRaw(text);
}

cJSON *json_fixed(double number, int decimals)
{
    return isfinite(number) ? printed("%.*f", decimals, number) : cJSON_CreateNull();
}

static cJSON *json_from_float(float number)
{
    return printed("%.7g", (double)number);
}

static cJSON *json_from_vec2(Vec2 v)
{
    cJSON *pair = cJSON_CreateArray();
    cJSON_AddItemToArray(pair, json_from_float(v.x));
    cJSON_AddItemToArray(pair, json_from_float(v.y));
    return pair;
}

static cJSON *json_from_elements(const Member *member, const void *record)
{
    cJSON *array = cJSON_CreateArray();
    for (uint32_t i = 0; i < member_length(member, record); i++) {
        const void *element = member_element(member, record, i);
        if (!member_has(member, element)) {
            continue;
        }
        cJSON *json = json_from(member->type(), element);
        if (member->shape == SHAPE_SLOTS) {
            cJSON_DeleteItemFromObjectCaseSensitive(json, "present");
            cJSON_AddNumberToObject(json, "id", i);
        }
        cJSON_AddItemToArray(array, json);
    }
    return array;
}

static cJSON *json_from_record(const Type *type, const void *record)
{
    cJSON *object = cJSON_CreateObject();
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        cJSON_AddItemToObjectCS(object, member->name,
                                member->shape == SHAPE_ONE
                                    ? json_from(member->type(), member_element(member, record, 0))
                                    : json_from_elements(member, record));
    }
    return object;
}

cJSON *json_from(const Type *type, const void *value)
{
    switch (type->kind) {
    case KIND_BOOL:
        return cJSON_CreateBool(*(const bool *)value);
    case KIND_U32:
        return printed("%" PRIu32, *(const uint32_t *)value);
    case KIND_U64:
        return printed("%" PRIu64, *(const uint64_t *)value);
    case KIND_NANOS:
        return printed("%" PRId64, *(const Nanos *)value);
    case KIND_FLOAT:
        return json_from_float(*(const float *)value);
    case KIND_DOUBLE:
        return printed("%.17g", *(const double *)value);
    case KIND_VEC2:
        return json_from_vec2(*(const Vec2 *)value);
    case KIND_TEXT:
        return cJSON_CreateString(value);
    case KIND_ENDPOINT:
        return cJSON_CreateString(endpoint_text(*(const Endpoint *)value).text);
    case KIND_ENUM:
        return cJSON_CreateString(type_label(type, *(const uint32_t *)value));
    default:
        return json_from_record(type, value);
    }
}

static void print_and_delete(char *text, cJSON *json)
{
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

void json_print_line(cJSON *json)
{
    print_and_delete(cJSON_PrintUnformatted(json), json);
}

void json_print_indented(cJSON *json)
{
    print_and_delete(cJSON_Print(json), json);
}

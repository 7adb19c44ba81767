#include "libshared/config/params.h"

#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

void param_describe(const Member *member, char *out, size_t size)
{
    const Type *type = member->type();
    if (member->shape == SHAPE_LIST) {
        Member one = *member;
        one.shape = SHAPE_ONE;
        Line each;
        param_describe(&one, each, sizeof each);
        text_format(out, size, "up to %u of %s", member->capacity, each);
    } else if (type->kind == KIND_ENDPOINT) {
        text_format(out, size, member->least > 0 ? "HOST:PORT" : "HOST or HOST:PORT");
    } else if (type->kind == KIND_TEXT) {
        text_format(out, size, "a %s of up to %zu bytes",
                    type->size == sizeof(Name) ? "name" : "path", type->size - 1);
    } else if (type->kind == KIND_BOOL) {
        text_format(out, size, "true or false");
    } else if (type->kind == KIND_ENUM) {
        text_format(out, size, "%s", type->labels[0]);
        for (size_t i = 1; i < type->count; i++) {
            text_append(out, size, " or %s", type->labels[i]);
        }
    } else {
        text_format(out, size, "a %snumber from %.10g to %.10g%s%s",
                    type->kind == KIND_U32 ? "whole " : "", member->least, member->most,
                    *member->unit ? " " : "", member->unit);
    }
}

/* Made absolute here, since the services run in another folder. An empty path stays empty. */
static bool parse_path(const char *text, char *path, size_t size)
{
    char base[PATH_MAX] = "";
    const char *home = getenv("HOME");
    if (strncmp(text, "~/", 2) == 0 && home) {
        TEXT_SET(base, "%s", home);
        text += 2;
    } else if (*text && *text != '/' && !getcwd(base, sizeof base)) {
        return false;
    }
    text_format(path, size, "%s%s%s", base, *base ? "/" : "", text);
    return strlen(base) + (*base != 0) + strlen(text) < size;
}

static bool parse_plain(const Member *member, const char *text, void *value)
{
    const Type *type = member->type();
    if (type->kind == KIND_BOOL) {
        *(bool *)value = strcasecmp(text, "true") == 0;
        return *(bool *)value || strcasecmp(text, "false") == 0;
    }
    if (type->kind == KIND_TEXT && type->size == sizeof(Name)) {
        text_format(value, type->size, "%s", text);
        text_make_printable(value);
        return text_equal(value, text);
    }
    if (type->kind == KIND_TEXT) {
        return parse_path(text, value, type->size);
    }
    if (type->kind == KIND_ENUM) {
        uint32_t label = 0;
        while (label < type->count && strcasecmp(text, type->labels[label]) != 0) {
            label++;
        }
        *(uint32_t *)value = label;
        return label < type->count;
    }
    double number = 0;
    if (!text_to_number(text, &number) || number < member->least || number > member->most) {
        return false;
    }
    if (type->kind == KIND_U32) {
        *(uint32_t *)value = (uint32_t)number;
        return number == floor(number);
    }
    *(float *)value = (float)number;
    return true;
}

static bool refuse(const Member *member, const char *text, Error *error)
{
    char expected[128];
    param_describe(member, expected, sizeof expected);
    const bool comma = member->shape == SHAPE_ONE && member->type()->kind == KIND_FLOAT &&
                       text_has_decimal_comma(text, strlen(text));
    char shown[PATH_MAX];
    TEXT_SET(shown, "%s", text);
    text_make_printable(shown);
    const bool printable = strncmp(shown, text, strlen(shown)) == 0;
    return FAIL(error, "\"%.64s\" will not do: write %s%s", shown, expected,
                comma       ? ". It has " DECIMAL_COMMA
                : printable ? ""
                            : ". It has a tab, a line break or another unprintable character");
}

static bool parse_one(const Member *member, const char *text, void *value, Error *error)
{
    if (member->type()->kind != KIND_ENDPOINT) {
        return parse_plain(member, text, value) || refuse(member, text, error);
    }
    Endpoint *endpoint = value;
    return endpoint_parse(text, endpoint, error) &&
           (endpoint->port >= member->least || refuse(member, text, error));
}

static bool parse_list(const Member *member, const char *text, char *group, Error *error)
{
    const size_t size = member->type()->size;
    uint32_t *count = (uint32_t *)(group + member->count_offset);
    *count = 0;
    memset(group + member->offset, 0, member->capacity * size);
    for (const char *rest = text; *(rest += strspn(rest, " "));) {
        size_t length = strcspn(rest, ",");
        const char *next = rest + length + (rest[length] == ',');
        while (length > 0 && rest[length - 1] == ' ') {
            length--;
        }
        char item[256];
        /* To pass over an empty entry would give each later one to the wrong robot. */
        if (length == 0) {
            return FAIL(error, "entry %u of the list is empty: give it a value", *count + 1);
        }
        if (*count == member->capacity || length >= sizeof item) {
            return refuse(member, text, error);
        }
        TEXT_SET(item, "%.*s", (int)length, rest);
        if (!parse_one(member, item, group + member->offset + (*count)++ * size, error)) {
            return false;
        }
        rest = next;
    }
    return true;
}

static bool assign(Params *params, Param param, const char *text, Error *error)
{
    char *group = (char *)params + param.group->offset;
    return param.member->shape == SHAPE_LIST
               ? parse_list(param.member, text, group, error)
               : parse_one(param.member, text, group + param.member->offset, error);
}

/* Steps through every parameter, starting from a zero Param. */
static bool param_advance(Param *param)
{
    const Type *groups = TYPE_OF(Params);
    if (param->group &&
        ++param->member < param->group->type()->members + param->group->type()->count) {
        return true;
    }
    param->group = param->group ? param->group + 1 : groups->members;
    if (param->group == groups->members + groups->count) {
        return false;
    }
    param->member = param->group->type()->members;
    return true;
}

Params params_defaults(void)
{
    Params params = {0};
    for (Param param = {0}; param_advance(&param);) {
        Error error;
        const bool sound = assign(&params, param, param.member->initial, &error);
        assert(sound);
        (void)sound;
    }
    return params;
}

static void refuse_key(const char *key, Error *error)
{
    const char *dot = strrchr(key, '.');
    Spelling whole = {.typed = key};
    Spelling last_word = {.typed = dot ? dot + 1 : key};
    for (Param param = {0}; param_advance(&param);) {
        char name[64];
        TEXT_SET(name, "%s.%s", param.group->name, param.member->name);
        spelling_consider(&whole, name, name);
        spelling_consider(&last_word, param.member->name, name);
    }
    /* The right name in the wrong group is likelier than a misspelling of both. */
    const bool misplaced = last_word.best[0] && last_word.edits + 2 < whole.edits;
    const char *guess = whole.best[0] && !misplaced ? whole.best : last_word.best;
    if (*guess) {
        error_set(error, "unknown key \"%.64s\": did you mean \"%s\"?", key, guess);
    } else {
        error_set(error, "unknown key \"%.64s\": `dugout config show` lists them all", key);
    }
}

bool param_find(const char *key, Param *param, Error *error)
{
    const char *dot = strchrnul(key, '.');
    Name group;
    TEXT_SET(group, "%.*s", (int)(dot - key), key);
    param->group = *dot ? type_member(TYPE_OF(Params), group) : NULL;
    param->member = param->group ? type_member(param->group->type(), dot + 1) : NULL;
    if (!param->member) {
        refuse_key(key, error);
    }
    return param->member != NULL;
}

bool param_set(Params *params, const char *key, const char *text, Error *error)
{
    Param param;
    if (!param_find(key, &param, error)) {
        return false;
    }
    Params changed = *params;
    if (!assign(&changed, param, text, error)) {
        return FAIL(error, "%s: %s", key, error->text);
    }
    *params = changed;
    return true;
}

bool params_set_all(Params *params, const char *const *settings, Error *error)
{
    for (const char *const *setting = settings; *setting; setting++) {
        const char *value = strchr(*setting, '=');
        if (!value) {
            return FAIL(error, "--set takes KEY=VALUE, not \"%s\"", *setting);
        }
        Line key;
        TEXT_SET(key, "%.*s", (int)(value - *setting), *setting);
        if (!param_set(params, key, value + 1, error)) {
            return false;
        }
    }
    return true;
}

bool params_are_loopback(const Params *params, Error *error)
{
    if (params->radio.backend != PROTOCOL_ROBOT_CONTROL) {
        return FAIL(error, "radio.backend is %s, but the simulator speaks only robot_control",
                    type_label(TYPE_OF(Protocol), params->radio.backend));
    }
    const char *const names[] = {"vision", "referee", "radio"};
    const Endpoint addresses[] = {params->vision.address, params->referee.address,
                                  params->radio.address};
    for (int i = 0; i < 3; i++) {
        if (!endpoint_is_loopback(addresses[i])) {
            return FAIL(error,
                        "%s.address is %s, but the simulator stays on loopback so that it can "
                        "never reach a real field: use 127.0.0.1",
                        names[i], endpoint_text(addresses[i]).text);
        }
    }
    return true;
}

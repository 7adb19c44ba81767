#include "libshared/schema/describe.h"

#include "libshared/base/array.h"
#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "libshared/ipc/channel.h"
#include "libshared/net/endpoint.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Stored in recordings: never rename one. */
static const struct {
    const char *name;
    uint32_t size;
} KINDS[] = {
    [KIND_BOOL] = {"bool", 1},     [KIND_U32] = {"u32", 4},          [KIND_U64] = {"u64", 8},
    [KIND_NANOS] = {"nanos", 8},   [KIND_FLOAT] = {"f32", 4},        [KIND_DOUBLE] = {"f64", 8},
    [KIND_VEC2] = {"vec2", 8},     [KIND_TEXT] = {"text", 0},        [KIND_ENUM] = {"enum", 4},
    [KIND_RECORD] = {"record", 0}, [KIND_ENDPOINT] = {"endpoint", 8}};

constexpr int MAX_LEAVES = 1 << 14;
constexpr int MAX_FRAME_BYTES = 1 << 20;
constexpr int MAX_DEPTH = 12;

static cJSON *describe_member(const Member *member)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", member->name);
    cJSON_AddStringToObject(json, "type", member->type()->name);
    cJSON_AddNumberToObject(json, "offset", (double)member->offset);
    cJSON_AddStringToObject(json, "unit", member->unit);
    cJSON_AddStringToObject(json, "doc", member->doc);
    if (member->shape != SHAPE_ONE) {
        cJSON_AddStringToObject(json, "shape", member->shape == SHAPE_LIST ? "list" : "slots");
        cJSON_AddNumberToObject(json, "capacity", member->capacity);
    }
    if (member->shape == SHAPE_LIST) {
        cJSON_AddNumberToObject(json, "count_offset", (double)member->count_offset);
    }
    if (member->initial) {
        cJSON_AddNumberToObject(json, "least", member->least);
        cJSON_AddNumberToObject(json, "most", member->most);
    }
    return json;
}

static void describe_type(cJSON *types, const Type *type)
{
    if (cJSON_GetObjectItemCaseSensitive(types, type->name)) {
        return;
    }
    cJSON *json = cJSON_AddObjectToObject(types, type->name);
    cJSON_AddStringToObject(json, "kind", KINDS[type->kind].name);
    cJSON_AddNumberToObject(json, "size", (double)type->size);
    if (type->kind == KIND_ENUM) {
        cJSON_AddItemToObject(json, "labels",
                              cJSON_CreateStringArray(type->labels, (int)type->count));
    } else if (type->kind == KIND_RECORD) {
        cJSON *members = cJSON_AddArrayToObject(json, "members");
        for (size_t i = 0; i < type->count; i++) {
            cJSON_AddItemToArray(members, describe_member(&type->members[i]));
            describe_type(types, type->members[i].type());
        }
    }
}

cJSON *schema_describe(void)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *rings = cJSON_AddObjectToObject(json, "rings");
    cJSON *types = cJSON_AddObjectToObject(json, "types");
    for (RingId id = 0; id < RING_COUNT; id++) {
        cJSON_AddStringToObject(rings, RINGS[id].name, RINGS[id].type()->name);
        describe_type(types, RINGS[id].type());
    }
    return json;
}

static const cJSON *item(const cJSON *object, const char *name)
{
    return name ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

static const char *text_item(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(item(object, name));
    return text ? text : "";
}

/* Anything missing or absurd becomes a size that no frame has room for. */
static uint64_t size_item(const cJSON *object, const char *name)
{
    const double number = cJSON_GetNumberValue(item(object, name));
    return number >= 0 && number <= MAX_FRAME_BYTES ? (uint64_t)number : MAX_FRAME_BYTES + 1;
}

static bool add_leaf(Layout *layout, const char *path, const char *suffix, Leaf leaf,
                     uint64_t offset)
{
    if (layout->count == MAX_LEAVES || leaf.size == 0 || offset + leaf.size > layout->size) {
        return false;
    }
    leaf.offset = (uint32_t)offset;
    TEXT_SET(leaf.path, "%s%s", path + 1, suffix);
    layout->leaves[layout->count++] = leaf;
    return true;
}

static bool flatten(Layout *layout, const cJSON *types, const cJSON *type, const char *path,
                    uint64_t offset, int depth);

static bool flatten_member(Layout *layout, const cJSON *types, const cJSON *member,
                           const char *parent, uint64_t base, int depth)
{
    const cJSON *type = item(types, text_item(member, "type"));
    const uint64_t offset = base + size_item(member, "offset");
    char path[sizeof layout->leaves->path];
    TEXT_SET(path, "%s.%s", parent, text_item(member, "name"));
    if (!item(member, "shape")) {
        return flatten(layout, types, type, path, offset, depth);
    }
    bool sound = size_item(member, "capacity") > 0 &&
                 (!item(member, "count_offset") ||
                  add_leaf(layout, path, ".count", (Leaf){.kind = KIND_U32, .size = 4},
                           base + size_item(member, "count_offset")));
    for (uint64_t i = 0; sound && i < size_item(member, "capacity"); i++) {
        char element[sizeof path];
        TEXT_SET(element, "%s.%" PRIu64, path, i);
        sound = flatten(layout, types, type, element, offset + i * size_item(type, "size"), depth);
    }
    return sound;
}

static bool flatten(Layout *layout, const cJSON *types, const cJSON *type, const char *path,
                    uint64_t offset, int depth)
{
    Kind kind = 0;
    while (kind < COUNT_OF(KINDS) && !text_equal(KINDS[kind].name, text_item(type, "kind"))) {
        kind++;
    }
    if (kind == KIND_VEC2) {
        const Leaf number = {.kind = KIND_FLOAT, .size = 4};
        return add_leaf(layout, path, ".x", number, offset) &&
               add_leaf(layout, path, ".y", number, offset + 4);
    }
    if (kind != KIND_RECORD) {
        const uint32_t size = kind == KIND_TEXT ? (uint32_t)size_item(type, "size") : 0;
        return depth > 0 && kind < COUNT_OF(KINDS) &&
               add_leaf(layout, path, "",
                        (Leaf){.kind = kind,
                               .size = size + KINDS[kind].size,
                               .labels = item(type, "labels")},
                        offset);
    }
    const cJSON *members = item(type, "members");
    bool sound = depth < MAX_DEPTH && members && members->child;
    for (const cJSON *member = sound ? members->child : NULL; sound && member;
         member = member->next) {
        sound = flatten_member(layout, types, member, path, offset, depth + 1);
    }
    return sound;
}

bool layout_of_ring(const cJSON *description, const char *ring, Layout *layout, Error *error)
{
    const cJSON *types = item(description, "types");
    const cJSON *type = item(types, text_item(item(description, "rings"), ring));
    *layout =
        (Layout){memory_zeroed(MAX_LEAVES, sizeof(Leaf)), 0, (uint32_t)size_item(type, "size")};
    if (layout->size > MAX_FRAME_BYTES || !text_equal(text_item(type, "kind"), "record") ||
        !flatten(layout, types, type, "", 0, 0)) {
        layout_free(layout);
        return FAIL(error, "it does not describe a ring named \"%s\"", ring);
    }
    return true;
}

void layout_free(Layout *layout)
{
    free(layout->leaves);
    *layout = (Layout){0};
}

/* A stored layout need not have aligned the bytes. */
static void format_number(const Leaf *leaf, const char *bytes, LeafText out)
{
    union {
        uint64_t u64;
        Nanos nanos;
        float f32;
        double f64;
    } value = {0};
    memcpy(&value, bytes, leaf->size);
    /* Most of a frame is empty slots. */
    if (value.u64 == 0) {
        memcpy(out, "0", 2);
    } else if (leaf->kind == KIND_FLOAT) {
        strfromf(out, sizeof(LeafText), "%.9g", value.f32);
    } else if (leaf->kind == KIND_DOUBLE) {
        strfromd(out, sizeof(LeafText), "%.17g", value.f64);
    } else {
        snprintf(out, sizeof(LeafText), "%" PRId64, value.nanos);
    }
}

static const char *label_of(const Leaf *leaf, const char *bytes)
{
    int32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    const char *label = cJSON_GetStringValue(cJSON_GetArrayItem(leaf->labels, value));
    return label ? label : "?";
}

void leaf_format(const Leaf *leaf, const void *frame, LeafText out)
{
    const char *bytes = (const char *)frame + leaf->offset;
    if (leaf->kind == KIND_TEXT) {
        snprintf(out, sizeof(LeafText), "%.*s", (int)strnlen(bytes, leaf->size), bytes);
    } else if (leaf->kind == KIND_ENUM) {
        const char *label = label_of(leaf, bytes);
        *(char *)mempcpy(out, label, strnlen(label, sizeof(LeafText) - 1)) = '\0';
    } else if (leaf->kind == KIND_ENDPOINT) {
        Endpoint endpoint;
        memcpy(&endpoint, bytes, sizeof endpoint);
        snprintf(out, sizeof(LeafText), "%s", endpoint_text(endpoint).text);
    } else {
        format_number(leaf, bytes, out);
    }
}

/* The second reading of schemas/: each declaration becomes a Type. */
#include "libshared/base/array.h"
#include "libshared/schema/schema.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names.
#define PRIMITIVE(c_type, its_kind)                                                                \
    static const Type *type_of_##c_type(void)                                                      \
    {                                                                                              \
        static const Type type = {.name = #c_type, .kind = its_kind, .size = sizeof(c_type)};      \
        return &type;                                                                              \
    }

PRIMITIVE(bool, KIND_BOOL)
PRIMITIVE(uint32_t, KIND_U32)
PRIMITIVE(uint64_t, KIND_U64)
PRIMITIVE(Nanos, KIND_NANOS)
PRIMITIVE(float, KIND_FLOAT)
PRIMITIVE(double, KIND_DOUBLE)
PRIMITIVE(Vec2, KIND_VEC2)
PRIMITIVE(Tag, KIND_TEXT)
PRIMITIVE(Name, KIND_TEXT)
PRIMITIVE(Line, KIND_TEXT)
PRIMITIVE(Endpoint, KIND_ENDPOINT)

#define RECORD(record, ...)                                                                        \
    const Type *type_of_##record(void)                                                             \
    {                                                                                              \
        typedef record Self;                                                                       \
        static const Member members[] = {__VA_ARGS__};                                             \
        static const Type type = {.name = #record, .kind = KIND_RECORD, .size = sizeof(Self),      \
                                  .count = COUNT_OF(members), .members = members};                 \
        return &type;                                                                              \
    }

#define ENUM(enumeration, ...)                                                                     \
    const Type *type_of_##enumeration(void)                                                        \
    {                                                                                              \
        static const char *const labels[] = {__VA_ARGS__};                                         \
        static const Type type = {.name = #enumeration, .kind = KIND_ENUM,                         \
                                  .size = sizeof(enumeration), .count = COUNT_OF(labels),          \
                                  .labels = labels};                                               \
        return &type;                                                                              \
    }

#define MEMBER(getter, member, its_unit, its_doc, most_elements)                                   \
    .name = #member, .type = getter, .offset = offsetof(Self, member), .unit = its_unit,           \
    .doc = its_doc, .capacity = most_elements
#define COUNTED(member) .shape = SHAPE_LIST, .count_offset = offsetof(Self, member##_count)

#define VALUE(constant, text) text,
#define SPARE(bytes)
#define FIELD(t, name, unit, doc) {MEMBER(type_of_##t, name, unit, doc, 1)},
#define LIST(t, name, most, doc) {MEMBER(type_of_##t, name, "", doc, most), COUNTED(name)},
#define SLOTS(t, name, most, doc) {MEMBER(type_of_##t, name, "", doc, most), .shape = SHAPE_SLOTS},
#define PARAM(t, name, unit, text, low, high, doc)                                                 \
    {MEMBER(type_of_##t, name, unit, doc, 1), .initial = text, .least = low, .most = high},
#define PARAM_LIST(t, name, room, text, low, high, doc) \
    {MEMBER(type_of_##t, name, "", doc, room), COUNTED(name), .initial = text, .least = low, .most = high},
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#include "schemas/all.def"

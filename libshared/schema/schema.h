/* The frames of schemas/ as tables, for code that works on any frame. */
#pragma once

#include "schemas/frames.h"

#include <stddef.h>

typedef enum {
    KIND_BOOL,
    KIND_U32,
    KIND_U64,
    KIND_NANOS,
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_VEC2,
    KIND_TEXT,
    KIND_ENDPOINT,
    KIND_ENUM,
    KIND_RECORD,
} Kind;

typedef enum {
    SHAPE_ONE,
    SHAPE_LIST,
    SHAPE_SLOTS,
} Shape;

typedef struct Type Type;
typedef const Type *(*TypeGetter)(void);

typedef struct {
    const char *name;
    TypeGetter type;
    size_t offset;
    Shape shape;
    uint32_t capacity;
    size_t count_offset;
    const char *unit;
    const char *doc;
    /* Parameters only: the default as it would be typed, and the range. */
    const char *initial;
    double least, most;
} Member;

struct Type {
    const char *name;
    Kind kind;
    size_t size;
    /* Of members for a record, and of labels for an enum. */
    size_t count;
    const Member *members;
    const char *const *labels;
};

#define TYPE_OF(name) (type_of_##name())

#define RECORD(name, ...) const Type *type_of_##name(void);
#define ENUM(name, ...) const Type *type_of_##name(void);
#include "schemas/all.def"
#undef RECORD
#undef ENUM

/* Changes with any name, type, unit, label or offset in the type. */
uint64_t type_layout(const Type *type);

/* The member of a record with this name, or NULL. */
const Member *type_member(const Type *type, const char *name);

/* An enum value's text. */
const char *type_label(const Type *type, uint32_t value);

/* How many elements to look at: a list's length, the number of slots, or 1. */
static inline uint32_t member_length(const Member *member, const void *record)
{
    return member->shape == SHAPE_LIST
               ? *(const uint32_t *)((const char *)record + member->count_offset)
               : member->capacity;
}

/* The element at an index below member_length. */
static inline const void *member_element(const Member *member, const void *record, uint32_t index)
{
    const uint8_t *element =
        (const uint8_t *)record + member->offset + (index ? index * member->type()->size : 0);
    return element;
}

/* False for an empty slot. */
static inline bool member_has(const Member *member, const void *element)
{
    return member->shape != SHAPE_SLOTS || *(const uint8_t *)element != 0;
}

/* The name of the first member that holds nonsense (a number that is not finite or is absurdly
 * large, an unknown enum value, an overlong list or unterminated text), or NULL if all is well. */
const char *record_flaw(const Type *type, const void *record);

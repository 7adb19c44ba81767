#include "libshared/schema/schema.h"

#include "libshared/base/text.h"

#include <string.h>

/* No quantity on a field comes near this, and its square still fits a float. */
#define LARGEST_FLOAT 1e6f
/* Seventy years: small enough that sums and differences cannot overflow. */
#define LATEST_TIME (INT64_MAX / 4)

/* FNV-1a. */
static uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return (hash ^ number) * 0x100000001b3U;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    do {
        hash = hash_number(hash, (unsigned char)*text);
    } while (*text++);
    return hash;
}

uint64_t type_layout(const Type *type)
{
    uint64_t hash = hash_number(hash_text(0xcbf29ce484222325U, type->name), type->size);
    for (size_t i = 0; i < type->count; i++) {
        if (type->kind == KIND_ENUM) {
            hash = hash_text(hash, type->labels[i]);
            continue;
        }
        const Member *member = &type->members[i];
        hash = hash_text(hash_text(hash, member->name), member->unit);
        hash = hash_number(hash_number(hash, member->offset), member->capacity);
        hash = hash_number(hash, type_layout(member->type()));
    }
    return hash;
}

const Member *type_member(const Type *type, const char *name)
{
    for (size_t i = 0; type->kind == KIND_RECORD && i < type->count; i++) {
        if (text_equal(type->members[i].name, name)) {
            return &type->members[i];
        }
    }
    return NULL;
}

const char *type_label(const Type *type, uint32_t value)
{
    return value < type->count ? type->labels[value] : "?";
}

static bool sane(float number)
{
    return fabsf(number) <= LARGEST_FLOAT;
}

static bool value_is_sound(const Type *type, const void *value)
{
    switch (type->kind) {
    case KIND_BOOL:
        return *(const uint8_t *)value <= 1;
    case KIND_NANOS:
        return *(const Nanos *)value > -LATEST_TIME && *(const Nanos *)value < LATEST_TIME;
    case KIND_FLOAT:
        return sane(*(const float *)value);
    case KIND_DOUBLE:
        return isfinite(*(const double *)value);
    case KIND_VEC2:
        return sane(((const Vec2 *)value)->x) && sane(((const Vec2 *)value)->y);
    case KIND_TEXT:
        return memchr(value, 0, type->size) != NULL;
    case KIND_ENUM:
        return *(const uint32_t *)value < type->count;
    default:
        return true;
    }
}

const char *record_flaw(const Type *type, const void *record)
{
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        const Type *inner = member->type();
        const uint32_t length = member_length(member, record);
        if (length > member->capacity) {
            return member->name;
        }
        for (uint32_t i = 0; i < length; i++) {
            const void *value = member_element(member, record, i);
            if (!member_has(member, value)) {
                continue;
            }
            if (inner->kind == KIND_RECORD) {
                const char *flaw = record_flaw(inner, value);
                if (flaw) {
                    return flaw;
                }
            } else if (!value_is_sound(inner, value)) {
                return member->name;
            }
        }
    }
    return NULL;
}

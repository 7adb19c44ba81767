#include "services/telemetry/osc.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/net/udp.h"

#include <string.h>

/* A bundle fits one Ethernet frame, so losing a packet loses no more than that packet. */
constexpr int MAX_BUNDLE = 1400;
constexpr int BUNDLE_HEADER = 16;
constexpr int ELEMENT_HEADER = 4;

#define NTP_SECONDS_TO_1970 2208988800U

const char *osc_type_tags(Kind kind)
{
    const char *const tags[] = {[KIND_BOOL] = "i",     [KIND_U32] = "i",   [KIND_U64] = "h",
                                [KIND_NANOS] = "h",    [KIND_FLOAT] = "f", [KIND_DOUBLE] = "d",
                                [KIND_VEC2] = "ff",    [KIND_TEXT] = "s",  [KIND_ENUM] = "s",
                                [KIND_ENDPOINT] = "s", [KIND_RECORD] = ""};
    return tags[kind];
}

/* Sent on our own socket: liblo's would look the host up each time, and could block. */
void osc_flush(Osc *osc)
{
    if (!osc->bundle) {
        return;
    }
    /* liblo stores each length through a pointer to int32_t. */
    alignas(int32_t) char bytes[MAX_BUNDLE];
    size_t size = 0;
    lo_bundle_serialise(osc->bundle, bytes, &size);
    for (uint32_t i = 0; i < osc->params->destinations_count; i++) {
        udp_send(osc->fd, osc->params->destinations[i], bytes, size);
    }
    lo_bundle_free_recursive(osc->bundle);
    osc->bundle = NULL;
}

void osc_begin(Osc *osc, Nanos time)
{
    osc_flush(osc);
    const Nanos wall = time + clock_unix() - clock_now();
    osc->time = (lo_timetag){(uint32_t)(wall / SECOND) + NTP_SECONDS_TO_1970,
                             (uint32_t)((wall % SECOND << 32) / SECOND)};
}

static void add_message(Osc *osc, const char *address, lo_message message)
{
    const size_t size = ELEMENT_HEADER + lo_message_length(message, address);
    if (osc->size + size > MAX_BUNDLE) {
        osc_flush(osc);
    }
    if (!osc->bundle) {
        osc->bundle = lo_bundle_new(osc->time);
        osc->size = BUNDLE_HEADER;
    }
    lo_bundle_add_message(osc->bundle, address, message);
    osc->size += size;
}

static lo_message message_of(const Type *type, const void *value)
{
    lo_message message = lo_message_new();
    switch (type->kind) {
    case KIND_BOOL:
        lo_message_add_int32(message, *(const bool *)value);
        break;
    case KIND_U32:
        lo_message_add_int32(message, *(const int32_t *)value);
        break;
    case KIND_FLOAT:
        lo_message_add_float(message, *(const float *)value);
        break;
    case KIND_DOUBLE:
        lo_message_add_double(message, *(const double *)value);
        break;
    case KIND_VEC2:
        lo_message_add_float(message, ((const Vec2 *)value)->x);
        lo_message_add_float(message, ((const Vec2 *)value)->y);
        break;
    case KIND_TEXT:
        lo_message_add_string(message, value);
        break;
    case KIND_ENDPOINT:
        lo_message_add_string(message, endpoint_text(*(const Endpoint *)value).text);
        break;
    case KIND_ENUM:
        lo_message_add_string(message, type_label(type, *(const uint32_t *)value));
        break;
    default:
        lo_message_add_int64(message, *(const int64_t *)value);
    }
    return message;
}

/* A member with no doc, such as a stamp or a slot's `present`, is plumbing. */
static void add_value(Osc *osc, const char *address, const Type *type, const void *value)
{
    if (type->kind != KIND_RECORD) {
        add_message(osc, address, message_of(type, value));
        return;
    }
    Line child;
    char *name = stpcpy(stpcpy(child, address), "/");
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        if (*member->doc && memccpy(name, member->name, 0, (size_t)(child + sizeof child - name))) {
            osc_add_member(osc, child, member, value);
        }
    }
}

void osc_add_member(Osc *osc, const char *address, const Member *member, const void *record)
{
    if (member->shape == SHAPE_ONE) {
        add_value(osc, address, member->type(), member_element(member, record, 0));
        return;
    }
    const uint32_t length = member_length(member, record);
    lo_message index = lo_message_new();
    Line child;
    for (uint32_t i = 0; i < length; i++) {
        const void *element = member_element(member, record, i);
        if (member_has(member, element)) {
            TEXT_SET(child, "%s/%u", address, i);
            add_value(osc, child, member->type(), element);
            if (member->shape == SHAPE_SLOTS) {
                lo_message_add_int32(index, (int32_t)i);
            }
        }
    }
    if (member->shape == SHAPE_LIST) {
        lo_message_add_int32(index, (int32_t)length);
    }
    TEXT_SET(child, "%s/%s", address, member->shape == SHAPE_LIST ? "count" : "ids");
    add_message(osc, child, index);
}

void osc_add_text(Osc *osc, const char *address, const char *first, const char *second)
{
    lo_message message = lo_message_new();
    lo_message_add_string(message, first);
    if (second) {
        lo_message_add_string(message, second);
    }
    add_message(osc, address, message);
}

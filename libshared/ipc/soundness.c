#include "libshared/ipc/soundness.h"

#include "libshared/base/bytes.h"

#include <string.h>

static bool is_in_range(const Member *member, const void *value)
{
    switch (member->type()->kind) {
    case KIND_U32:
        return *(const uint32_t *)value >= member->least &&
               *(const uint32_t *)value <= member->most;
    case KIND_FLOAT:
        return *(const float *)value >= (float)member->least &&
               *(const float *)value <= (float)member->most;
    default:
        return true;
    }
}

static const char *group_flaw(const Type *type, const void *group)
{
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        for (uint32_t i = 0; i < member_length(member, group); i++) {
            if (!is_in_range(member, member_element(member, group, i))) {
                return member->name;
            }
        }
    }
    return NULL;
}

static const char *params_flaw(const Params *params)
{
    const Type *groups = TYPE_OF(Params);
    const char *flaw = NULL;
    for (const Member *group = groups->members; !flaw && group < groups->members + groups->count;
         group++) {
        flaw = group_flaw(group->type(), member_element(group, params, 0));
    }
    return flaw;
}

static const char *detections_flaw(const DetectionsFrame *frame)
{
    for (uint32_t i = 0; i < frame->robots_count; i++) {
        if (frame->robots[i].id >= MAX_ROBOTS) {
            return "id";
        }
    }
    return frame->camera < MAX_CAMERAS ? NULL : "camera";
}

static const char *world_flaw(const WorldFrame *frame)
{
    return frame->game.last_touch.robot < MAX_ROBOTS && frame->game.last_kick.robot < MAX_ROBOTS &&
                   frame->senses.robot < MAX_ROBOTS
               ? NULL
               : "robot";
}

const char *frame_flaw(RingId ring, const void *frame)
{
    const char *flaw = record_flaw(RINGS[ring].type(), frame);
    return flaw                      ? flaw
           : ring == RING_PARAMS     ? params_flaw(&((const ParamsFrame *)frame)->params)
           : ring == RING_DETECTIONS ? detections_flaw(frame)
           : ring == RING_WORLD      ? world_flaw(frame)
                                     : NULL;
}

static void clean_empty_slots(const Type *type, uint8_t *record)
{
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        const Type *inner = member->type();
        if (member->shape == SHAPE_ONE && inner->kind == KIND_RECORD) {
            clean_empty_slots(inner, record + member->offset);
        }
        for (uint32_t i = 0; member->shape == SHAPE_SLOTS && i < member->capacity; i++) {
            uint8_t *slot = record + member->offset + i * inner->size;
            if (!member_has(member, slot) && !bytes_are_zero(slot, inner->size) &&
                record_flaw(inner, slot)) {
                memset(slot, 0, inner->size);
            }
        }
    }
}

void frame_clean_empty_slots(RingId ring, void *frame)
{
    clean_empty_slots(RINGS[ring].type(), frame);
}

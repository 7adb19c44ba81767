#include "libshared/strategy/seat.h"

#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"

#include <string.h>

Seat seat_of(const char *seat)
{
    const size_t length = strcspn(seat, ":");
    Seat parts = {.shadow = text_equal(seat + length, SEAT_SHADOW)};
    TEXT_SET(parts.strategy, "%.*s", (int)length, seat);
    TEXT_SET(parts.process, "strategy@%s", seat);
    return parts;
}

bool seat_check(const char *seat, Error *error)
{
    const Seat parts = seat_of(seat);
    const char *suffix = seat + strcspn(seat, ":");
    const bool known = parts.shadow || text_equal(suffix, SEAT_TWIN);
    return name_check("a strategy", known ? parts.strategy : seat, error);
}

bool choice_is_on_probation(const ChoiceFrame *choice, Nanos now)
{
    return choice->previous[0] && now - choice->stamp.now_ns < PROBATION;
}

/* A seat is where a strategy runs: its name, then ":2" for a rebuilt copy that takes over from the
 * first, or ":shadow" for one that is never obeyed. Units and rings are named after seats. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

#define SEAT_TWIN ":2"
#define SEAT_SHADOW ":shadow"

/* A strategy that dies this soon after taking charge hands it back. */
#define PROBATION (3 * SECOND)

typedef struct {
    Name strategy;
    bool shadow;
    /* The name of its process, and of its health ring. */
    Line process;
} Seat;

Seat seat_of(const char *seat);

bool seat_check(const char *seat, Error *error);

/* Whether the strategy in charge would hand back if it died now. */
bool choice_is_on_probation(const ChoiceFrame *choice, Nanos now);

/* Frames as time-tagged OSC bundles, one message a value. */
#pragma once

#include "libshared/schema/schema.h"

#include <lo/lo.h>

typedef struct {
    int fd;
    const TelemetryParams *params;
    /* The bundle being filled, or NULL. */
    lo_bundle bundle;
    size_t size;
    lo_timetag time;
} Osc;

/* Sends what has been added, and tags what follows with this time. */
void osc_begin(Osc *osc, Nanos time);

/* Adds a member of a record, and everything in it. */
void osc_add_member(Osc *osc, const char *address, const Member *member, const void *record);

/* Adds a message of one string, or of two. */
void osc_add_text(Osc *osc, const char *address, const char *first, const char *second);

void osc_flush(Osc *osc);

/* The type tags that a value of this kind is sent with. */
const char *osc_type_tags(Kind kind);

/* A backend is one protocol that robots speak, over UDP. To add one: a value of Protocol in
 * schemas/params.def, a file here, and a row in backend.c. */
#pragma once

#include "libshared/league/wire.h"

typedef struct {
    /* A packet of size 0 means that there is nobody to address. */
    void (*encode)(const CommandsFrame *commands, const RadioParams *params, Packet *packet);
    /* Stores what the robots replied in the commands' feedback. */
    Verdict (*decode)(Arena *arena, const Packet *packet, CommandsFrame *commands);
} Backend;

extern const Backend ROBOT_CONTROL;

/* Indexed by Protocol. */
extern const Backend *const BACKENDS[];

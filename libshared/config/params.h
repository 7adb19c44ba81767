/* Parameters by name. schemas/params.def declares them. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/schema/schema.h"

Params params_defaults(void);

/* A parameter's declaration, and its group's. */
typedef struct {
    const Member *group;
    const Member *member;
} Param;

/* Finds "group.name". For a key that is not one, the error suggests the nearest. */
bool param_find(const char *key, Param *param, Error *error);

/* Sets a parameter from text as a person types it; a list is separated by commas. A value that is
 * refused changes nothing. */
bool param_set(Params *params, const char *key, const char *text, Error *error);

/* Sets each KEY=VALUE of a list that ends with NULL. */
bool params_set_all(Params *params, const char *const *settings, Error *error);

/* The values that a parameter takes, as a phrase such as "a number from 0.1 to 6". */
void param_describe(const Member *member, char *out, size_t size);

/* Fails unless vision, referee and radio are all on loopback, as a simulated match needs: its
 * packets must reach no other team, and its commands no real robot. */
bool params_are_loopback(const Params *params, Error *error);

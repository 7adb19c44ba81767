/* Any frame as JSON. */
#pragma once

#include "libshared/schema/schema.h"

#include <cjson/cJSON.h>

/* Slots become an array of the present ones, each with its "id". The caller owns the result. */
cJSON *json_from(const Type *type, const void *value);

/* A number to a fixed count of decimals, which cJSON's own printer cannot do; null if it is not
 * finite. */
cJSON *json_fixed(double number, int decimals);

/* Each prints to standard output, and deletes the JSON. */
void json_print_line(cJSON *json);
void json_print_indented(cJSON *json);

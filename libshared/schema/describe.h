/* The frames' layouts as data: what a recording, the console's page and Python read them by. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/schema/schema.h"

#include <cjson/cJSON.h>

/* {"rings": {NAME: TYPE}, "types": {TYPE: {"kind", "size", "labels" or "members"}}}. A member has
 * "name", "type", "offset", "unit" and "doc"; an array also "shape", "capacity" and, for a list,
 * "count_offset". The caller owns the result. */
cJSON *schema_describe(void);

/* One number or text in a frame, with a path such as "ours.3.state.position.x". */
typedef struct {
    char path[96];
    Kind kind;
    uint32_t offset, size;
    /* For an enum: points into the description. */
    const cJSON *labels;
} Leaf;

typedef struct {
    Leaf *leaves;
    size_t count;
    uint32_t size;
} Layout;

/* Flattens a ring's frame, from a description that may be another version's, or damaged. */
bool layout_of_ring(const cJSON *description, const char *ring, Layout *layout, Error *error);
void layout_free(Layout *layout);

typedef char LeafText[320];

/* A leaf's value, exactly. */
void leaf_format(const Leaf *leaf, const void *frame, LeafText out);

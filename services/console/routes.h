/* What the console answers:
 *
 *     GET  /, and the page's other files
 *     GET  /about               the frames' schema, and what is being shown
 *     GET  /scene?at=S&step=N   one moment, as scene.h lays it out
 *     POST /do/ACTION?a=..&b=.. one of actions.c's */
#pragma once

#include "services/console/access.h"
#include "services/console/sources.h"

/* An argument that the query lacks is NULL. */
typedef struct {
    Caller caller;
    const char *method, *path;
    const char *a, *b, *at, *step;
    bool has_body;
} Request;

typedef struct {
    unsigned status;
    const char *type;
} Reply;

/* Writes the reply's body to `out`. Any number of threads may call this at once. */
Reply route_request(const Source *source, const char *token, const Request *request, FILE *out);

/* Who may look, and who may operate. */
#pragma once

#include "libshared/base/error.h"
#include "schemas/frames.h"

/* What a request says of itself. A header that it lacks is NULL. */
typedef struct {
    Endpoint peer;
    const char *host, *origin, *token;
} Caller;

/* Refuses a page that has reached us under some other site's name (DNS rebinding). */
bool access_may_look(const Caller *caller, Error *error);

/* Also needs the token's header, which another site cannot send without asking first; and from
 * another machine, the right token in it. */
bool access_may_operate(const Caller *caller, const char *token, Error *error);

/* The instance's token, made if there is none. Only its owner and group can read it. */
bool access_token(const char *instance, Name token, Error *error);

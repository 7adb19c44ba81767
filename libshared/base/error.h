/* Why a call failed, for a person: the thing, the cause and the cure. */
#pragma once

typedef struct {
    char text[512];
} Error;

/* The arguments may include error->text, to wrap a cause in its context. */
[[gnu::format(printf, 2, 3)]] void error_set(Error *error, const char *format, ...);

/* For `return FAIL(error, ...)` in a function that returns whether it worked. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

/* Text files as people save them. */
#pragma once

#include "libshared/base/error.h"

#include <stddef.h>

/* A file of at most `limit` bytes, as a string that the caller frees; or NULL. */
char *text_file_read(const char *path, size_t limit, Error *error);

typedef struct {
    char *rest;
    /* Of the line last returned, from 1. */
    unsigned number;
} Lines;

/* Skips a byte-order mark. The text is cut up as it is read. */
Lines lines_of(char *text);

/* The next line that is not blank, without the space round it; or NULL. */
char *lines_next(Lines *lines);

/* Reads so many numbers, each followed by a space or the end, and moves past them. */
bool line_numbers(char **line, int count, double *numbers);

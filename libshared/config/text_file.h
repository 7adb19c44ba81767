/* Text files as people save them. */
#pragma once

#include "libshared/base/error.h"

#include <stddef.h>

/* A file of at most `limit` bytes, less any byte-order mark, as a string that the caller frees; or
 * NULL. */
char *text_file_read(const char *path, size_t limit, Error *error);

/* A file, line by line. Its text is cut up as it is read. */
typedef struct {
    const char *path;
    char *text;
    /* The line last returned, and its number from 1. */
    char *line;
    unsigned number;
    char *rest;
} Lines;

bool lines_open(Lines *lines, const char *path, size_t limit, Error *error);

/* Returns `sound`. If that is false, it puts the file and the line before the error. */
bool lines_close(Lines *lines, bool sound, Error *error);

/* The next line that is not blank, without the space round it; or NULL. */
char *lines_next(Lines *lines);

/* Reads so many numbers, each followed by a space or the end, and moves past them. */
bool line_numbers(char **line, int count, double *numbers);

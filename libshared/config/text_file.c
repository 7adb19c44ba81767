#include "libshared/config/text_file.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_file_read(const char *path, size_t limit, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    char *text = calloc(limit + 2, 1);
    const size_t size = text ? fread(text, 1, limit + 1, file) : 0;
    bool good = false;
    if (!text || ferror(file)) {
        error_set(error, "%s: %s", path, strerror(errno));
    } else if (size > limit) {
        error_set(error, "%s: larger than the limit of %zu KiB", path, limit / 1024);
    } else if (strlen(text) != size) {
        error_set(error, "%s: not UTF-8 text (is it UTF-16?): save it as UTF-8", path);
    } else {
        good = true;
    }
    fclose(file);
    if (!good) {
        free(text);
        return NULL;
    }
    return text;
}

Lines lines_of(char *text)
{
    return (Lines){strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text};
}

char *lines_next(Lines *lines)
{
    while (*lines->rest) {
        char *line = lines->rest;
        char *end = line + strcspn(line, "\r\n");
        lines->rest = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        lines->number++;
        while (end > line && isspace((unsigned char)end[-1])) {
            end--;
        }
        *end = 0;
        if (end > line) {
            return line + strspn(line, " \t");
        }
    }
    return NULL;
}

bool line_numbers(char **line, int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(*line, &end);
        if (end == *line || !isfinite(numbers[i]) || (*end && !isspace((unsigned char)*end))) {
            return false;
        }
        *line = end;
    }
    return true;
}

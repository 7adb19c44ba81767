#include "libshared/config/text_file.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *read_up_to(FILE *file, size_t most, size_t *size)
{
    char *text = NULL;
    size_t room = 0;
    do {
        room = 2 * room + BUFSIZ < most ? 2 * room + BUFSIZ : most;
        text = memory_resize(text, room + 1);
        *size += fread(text + *size, 1, room - *size, file);
    } while (*size == room && room < most);
    text[*size] = '\0';
    return text;
}

char *text_file_read(const char *path, size_t limit, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    /* A pipe does not know its size, so it is read to just past the limit. */
    struct stat known;
    const bool too_large = fstat(fileno(file), &known) == 0 && (size_t)known.st_size > limit;
    size_t size = 0;
    char *text = read_up_to(file, too_large ? 0 : limit + 1, &size);
    bool good = false;
    if (ferror(file)) {
        error_set(error, "%s: %s", path, strerror(errno));
    } else if (too_large || size > limit) {
        error_set(error, "%s: larger than the limit of %zu MiB", path, limit >> 20);
    } else if (strlen(text) != size) {
        error_set(error, "%s: not UTF-8 text (is it UTF-16, or compressed?): save it as UTF-8",
                  path);
    } else {
        good = true;
    }
    fclose(file);
    if (!good) {
        free(text);
        return NULL;
    }
    const size_t mark = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? memmove(text, text + mark, size - mark + 1)
                                                     : text;
}

bool lines_open(Lines *lines, const char *path, size_t limit, Error *error)
{
    char *text = text_file_read(path, limit, error);
    *lines = (Lines){path, text, .line = text, .rest = text};
    return text != NULL;
}

bool lines_close(Lines *lines, bool sound, Error *error)
{
    if (!sound) {
        const bool comma = text_has_decimal_comma(lines->line, (size_t)(lines->rest - lines->line));
        error_set(error, "%s:%u: %s%s", lines->path, lines->number ? lines->number : 1, error->text,
                  comma ? ". The line has " DECIMAL_COMMA : "");
        text_make_printable(error->text);
    }
    free(lines->text);
    return sound;
}

char *lines_next(Lines *lines)
{
    while (*lines->rest) {
        char *line = lines->line = lines->rest;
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

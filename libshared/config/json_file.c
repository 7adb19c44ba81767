#include "libshared/config/json_file.h"

#include "libshared/base/text.h"
#include "libshared/config/text_file.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static long count_before(const char *text, const char *stop, char wanted)
{
    long count = 0;
    for (; text < stop; text++) {
        count += *text == wanted;
    }
    return count;
}

static long depth_at(const char *text, const char *stop)
{
    return count_before(text, stop, '[') + count_before(text, stop, '{') -
           count_before(text, stop, ']') - count_before(text, stop, '}');
}

/* The end of the file belongs to its last line. */
static long line_at(const char *text, const char *stop)
{
    return 1 + count_before(text, stop - (stop > text && !*stop), '\n');
}

/* cJSON only says where it stopped, which for a bad key is one byte late. */
static const char *likely_cause(const char *text, const char *stop)
{
    if (stop > text && *stop && *stop != '"' &&
        strchr("}]/#'\xe2"
               "0123456789",
               stop[-1])) {
        const char *before = stop - 1;
        while (before > text && isspace((unsigned char)before[-1])) {
            before--;
        }
        if (!strchr("}]", stop[-1]) || (before > text && before[-1] == ',')) {
            stop--;
        }
    }
    const char *previous = stop > text ? stop - 1 : stop;
    while (previous > text && isspace((unsigned char)*previous)) {
        previous--;
    }
    if (*stop == '\0') {
        return text[strspn(text, " \t\r\n")] ? "the file ends too soon: close each {, [ and \""
                                             : "the file is empty: write at least {}";
    }
    if (depth_at(text, stop) >= CJSON_NESTING_LIMIT) {
        return "nested deeper than the limit of 1000";
    }
    if (*stop == '`') {
        return "a Markdown fence (```): remove this line and the closing one";
    }
    if (*stop == '/' || *stop == '#') {
        return "JSON has no comments: remove this one";
    }
    if (*previous == ',' && (*stop == '}' || *stop == ']')) {
        return "a comma with nothing after it: remove the comma";
    }
    if (*stop == '\'' || *stop == '\xe2') {
        return "JSON needs plain double quotes (\")";
    }
    if (*previous == ',' && isdigit((unsigned char)*stop)) {
        return DECIMAL_COMMA;
    }
    return "not valid JSON: check the commas, colons, double quotes and brackets, and write "
           "numbers as in 2.5";
}

/* cJSON takes any bytes in a string, and reports a lack of memory as it does a mistake. */
static cJSON *parse(const char *path, const char *text, Error *error)
{
    const char *stop = text_find_bad_byte(text);
    if (stop) {
        error_set(error, "%s:%ld: not UTF-8 text: save it as UTF-8", path, line_at(text, stop));
        return NULL;
    }
    errno = 0;
    cJSON *json = cJSON_ParseWithOpts(text, &stop, true);
    if (!json && errno == ENOMEM) {
        error_set(error, "%s: out of memory", path);
    } else if (!json) {
        error_set(error, "%s:%ld: %s", path, line_at(text, stop), likely_cause(text, stop));
    }
    return json;
}

cJSON *json_file_read(const char *path, size_t limit, Error *error)
{
    char *text = text_file_read(path, limit, error);
    cJSON *json = text ? parse(path, text, error) : NULL;
    free(text);
    return json;
}

bool json_file_write(const char *path, const cJSON *json,
                     bool (*accept)(const char *path, Error *error), Error *error)
{
    char resolved[PATH_MAX];
    char draft[PATH_MAX + 8];
    const char *target = realpath(path, resolved) ? resolved : path;
    struct stat old = {.st_mode = 0644, .st_uid = getuid(), .st_gid = getgid()};
    TEXT_SET(draft, "%s.XXXXXX", target);
    const int fd = stat(target, &old) == 0 && access(target, W_OK) != 0 ? -1 : mkstemp(draft);
    if (fd < 0) {
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    char *text = cJSON_Print(json);
    bool done = dprintf(fd, "%s\n", text) > 0 && fchown(fd, old.st_uid, old.st_gid) == 0 &&
                fchmod(fd, old.st_mode & ALLPERMS) == 0 && fsync(fd) == 0;
    done =
        (done || FAIL(error, "cannot write %s: %s", path, strerror(errno))) &&
        accept(draft, error) &&
        (rename(draft, target) == 0 || FAIL(error, "cannot replace %s: %s", path, strerror(errno)));
    if (!done) {
        unlink(draft);
    }
    cJSON_free(text);
    close(fd);
    return done;
}

bool json_check_version(const cJSON *root, int version, Error *error)
{
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(root, "version");
    if (given && !cJSON_IsNumber(given)) {
        return FAIL(error, "write \"version\": %d, as a number with no quotes", version);
    }
    return !given || given->valuedouble == version ||
           FAIL(error, "this Dugout reads \"version\": %d. For a later one, upgrade Dugout",
                version);
}

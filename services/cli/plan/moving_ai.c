#include "services/cli/plan/moving_ai.h"

#include "libshared/base/text.h"

#include <limits.h>
#include <string.h>

#define GRID_LIMITS ((Limits){3, 3})

static bool is_whole(double number, double least, double most)
{
    return number >= least && number <= most && number == floor(number);
}

static bool read_size(Atlas *atlas, Lines *lines, Error *error)
{
    double width = 0;
    double height = 0;
    for (char *line = lines_next(lines); !line || strcasecmp(line, "map") != 0;
         line = lines_next(lines)) {
        double *size = !line                                 ? NULL
                       : strncasecmp(line, "width", 5) == 0  ? &width
                       : strncasecmp(line, "height", 6) == 0 ? &height
                                                             : NULL;
        line = size ? line + strcspn(line, " \t") : NULL;
        if (!size || !line_numbers(&line, 1, size) || *line || !is_whole(*size, 1, INT_MAX)) {
            return FAIL(error, "expected \"height N\", \"width N\" and then \"map\"");
        }
    }
    return (width > 0 && height > 0)
               ? atlas_size(atlas, width, height, error)
               : FAIL(error, "\"height N\" and \"width N\" must come before \"map\"");
}

bool moving_ai_read_map(Atlas *atlas, Lines *lines, Error *error)
{
    Grid *grid = &atlas->grid;
    *grid = (Grid){.origin = {-1, -1}, .side = 1};
    atlas->rows_descend = true;
    atlas->limits = GRID_LIMITS;
    if (!read_size(atlas, lines, error)) {
        return false;
    }
    for (int y = 1; y < grid->height - 1; y++) {
        const char *row = lines_next(lines);
        if (!row) {
            return FAIL(error, "the map ends after %d of its %d rows", y - 1, grid->height - 2);
        }
        const size_t known = strspn(row, ".GS@OTW");
        if (row[known]) {
            return FAIL(error, "column %zu is none of . G S (free) and @ O T W (blocked)",
                        known + 1);
        }
        if (known != (size_t)grid->width - 2) {
            return FAIL(error, "this row has %zu cells, but the width is %d", known,
                        grid->width - 2);
        }
        for (int x = 1; x < grid->width - 1; x++) {
            grid->blocked[y * grid->width + x] = !strchr(".GS", row[x - 1]);
        }
    }
    return !lines_next(lines) || FAIL(error, "more rows than the height of %d", grid->height - 2);
}

static bool load_map(Atlas *atlas, const char *scenario, const char *name, Error *error)
{
    char path[PATH_MAX];
    const char *slash = strrchr(scenario, '/');
    TEXT_SET(path, "%.*s%s", slash ? (int)(slash + 1 - scenario) : 0, scenario,
             strrchr(name, '/') ? strrchr(name, '/') + 1 : name);
    Lines lines;
    if (!lines_open(&lines, path, MAX_MAP_BYTES, error)) {
        return FAIL(error, "its map must be beside it: %s", error->text);
    }
    lines_next(&lines);
    return lines_close(&lines, moving_ai_read_map(atlas, &lines, error), error);
}

/* Cuts the map's name, which may hold spaces, from the seven numbers that end the line. */
static char *cut_numbers(char *line)
{
    char *cut = line + strlen(line);
    for (int i = 0; i < 7; i++) {
        while (cut > line && !strchr(" \t", cut[-1])) {
            cut--;
        }
        while (cut > line && strchr(" \t", cut[-1])) {
            cut--;
        }
    }
    const bool named = cut > line;
    *cut = 0;
    return cut + named;
}

static bool add_journey(Atlas *atlas, const double *numbers, Error *error)
{
    const int width = atlas->grid.width - 2;
    const int height = atlas->grid.height - 2;
    if (numbers[0] != width || numbers[1] != height) {
        return FAIL(error, "this is for a map of %g by %g, but the map is %d by %d", numbers[0],
                    numbers[1], width, height);
    }
    for (int i = 2; i < 6; i++) {
        if (!is_whole(numbers[i], 0, numbers[i % 2] - 1)) {
            return FAIL(error, "%g is not a %s of the map", numbers[i], i % 2 ? "row" : "column");
        }
    }
    if (numbers[6] < 0 || numbers[6] > 2.0 * width * height) {
        return FAIL(error, "no path on the map has a length of %g", numbers[6]);
    }
    if (atlas->journey_count == MAX_JOURNEYS) {
        return FAIL(error, "more journeys than the limit of %d", MAX_JOURNEYS);
    }
    atlas->journeys[atlas->journey_count++] = (Journey){
        {(float)numbers[2], (float)numbers[3]}, {(float)numbers[4], (float)numbers[5]}, numbers[6]};
    return true;
}

bool moving_ai_read_scenario(Atlas *atlas, Lines *lines, Error *error)
{
    const char *map = NULL;
    for (char *line = lines_next(lines); line; line = lines_next(lines)) {
        double bucket = 0;
        double numbers[7] = {0};
        const bool bucketed = line_numbers(&line, 1, &bucket);
        char *name = line + strspn(line, " \t");
        line = cut_numbers(name);
        if (!bucketed || !line_numbers(&line, 7, numbers)) {
            return FAIL(error, "expected a bucket, a map, its width and height, the start's x and "
                               "y, the goal's, and a length such as 2.5");
        }
        if (map && !text_equal(map, name)) {
            return FAIL(error,
                        "a second map is named: keep each map's journeys in a file of their own");
        }
        if ((!map && !load_map(atlas, lines->path, name, error)) ||
            !add_journey(atlas, numbers, error)) {
            return false;
        }
        map = name;
    }
    return map || FAIL(error, "the scenario has no journeys");
}

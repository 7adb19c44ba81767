#include "services/cli/plan/floor_plan.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"

#include <ctype.h>
#include <string.h>

#define FARTHEST_MM 1e6

static bool read_points(char **line, int count, Vec2 *points)
{
    for (int i = 0; i < count; i++) {
        double mm[2] = {0};
        if (!line_numbers(line, 2, mm) || fmax(fabs(mm[0]), fabs(mm[1])) > FARTHEST_MM) {
            return false;
        }
        points[i] = vec2((float)(mm[0] / 1000), (float)(mm[1] / 1000));
    }
    return true;
}

static void add_wall(FloorPlan *plan, Vec2 from, Vec2 to)
{
    if (plan->wall_count == plan->wall_room) {
        plan->wall_room = 2 * plan->wall_room + 256;
        plan->walls = memory_resize(plan->walls, plan->wall_room * sizeof(Wall));
    }
    plan->walls[plan->wall_count++] = (Wall){from, to};
}

/* The next word, or text in double quotes. */
static char *next_word(char **line)
{
    char *word = *line + strspn(*line, " \t");
    const bool quoted = *word == '"';
    word += quoted;
    char *end = word + strcspn(word, quoted ? "\"" : " \t");
    *line = end + (*end != 0);
    *end = 0;
    return word;
}

/* Its corners are given before it is turned about the map's origin. */
static void add_area(FloorPlan *plan, const Vec2 *ends, float heading)
{
    const Vec2 corners[] = {ends[0], {ends[1].x, ends[0].y}, ends[1], {ends[0].x, ends[1].y}};
    for (int i = 0; i < 4; i++) {
        add_wall(plan, vec2_rotate(corners[i], heading),
                 vec2_rotate(corners[(i + 1) % 4], heading));
    }
}

static bool read_cairn(FloorPlan *plan, char *line, Error *error)
{
    const char *kind = next_word(&line);
    Cairn landmark = {0};
    double degrees = 0;
    if (!read_points(&line, 1, &landmark.position) || !line_numbers(&line, 1, &degrees)) {
        return FAIL(error, "a Cairn needs a kind, then x and y in millimetres, and a heading");
    }
    landmark.heading = (float)fmod(degrees, 360) * PI / 180;
    next_word(&line);
    next_word(&line);
    TEXT_SET(landmark.name, "%s", next_word(&line));
    text_make_printable(landmark.name);
    const bool is_line = strcasecmp(kind, "ForbiddenLine") == 0;
    if (is_line || strcasecmp(kind, "ForbiddenArea") == 0 ||
        strcasecmp(kind, "Sim.BoxObstacle") == 0) {
        Vec2 ends[2];
        if (!read_points(&line, 2, ends)) {
            return FAIL(error, "a %s needs x1 y1 x2 y2 in millimetres after its name", kind);
        }
        if (is_line) {
            add_wall(plan, ends[0], ends[1]);
        } else {
            add_area(plan, ends, landmark.heading);
        }
    } else if (strncasecmp(kind, "Goal", 4) == 0) {
        if (plan->goal_count == MAX_GOALS) {
            return FAIL(error, "more goals than the limit of %d", MAX_GOALS);
        }
        plan->goals[plan->goal_count++] = landmark;
    } else if (!plan->has_home &&
               (strcasecmp(kind, "RobotHome") == 0 || strncasecmp(kind, "Dock", 4) == 0)) {
        plan->home = landmark;
        plan->has_home = true;
    }
    return true;
}

static bool read_wall(FloorPlan *plan, char *line, int points, Error *error)
{
    Vec2 ends[2];
    if (!read_points(&line, points, ends) || *line) {
        return FAIL(error, "expected %s, in millimetres and within a kilometre",
                    points == 2 ? "x1 y1 x2 y2" : "x y");
    }
    add_wall(plan, ends[0], ends[points - 1]);
    return true;
}

/* A header's line is a name, a colon, and whatever follows. */
static bool is_heading(const char *line)
{
    return isalpha((unsigned char)*line) && line[strcspn(line, ": \t")] == ':';
}

bool floor_plan_begins_with(const char *line)
{
    return line && strncasecmp(line, "2D-Map", 6) == 0;
}

bool floor_plan_read(FloorPlan *plan, Lines *lines, Error *error)
{
    /* On each line of the section. */
    int points = 0;
    double promised = 0;
    double given = 0;
    for (char *line = lines_next(lines); line; line = lines_next(lines)) {
        bool sound = true;
        const char *suffix = strrchr(line, '_') ? strrchr(line, '_') + 1 : line;
        if (!is_heading(line) &&
            (strcasecmp(suffix, "LINES") == 0 || strcasecmp(suffix, "DATA") == 0)) {
            points = strcasecmp(suffix, "DATA") == 0 ? 1 : 2;
        } else if (strncasecmp(line, "Cairn:", 6) == 0) {
            sound = read_cairn(plan, line + 6, error);
        } else if (points > 0) {
            sound = read_wall(plan, line, points, error);
            given++;
        } else if (strncasecmp(line, "NumLines:", 9) == 0 ||
                   strncasecmp(line, "NumPoints:", 10) == 0) {
            promised += strtod(strchr(line, ':') + 1, NULL);
        } else if (!is_heading(line)) {
            sound = FAIL(error, "expected \"Name: value\", LINES or DATA");
        }
        if (!sound) {
            return false;
        }
    }
    if (given < promised) {
        return FAIL(
            error,
            "the file ends after %.0f lines and points, but NumLines and NumPoints promise %.0f",
            given, promised);
    }
    return plan->wall_count > 0 || FAIL(error, "the map has no LINES and no DATA");
}

bool floor_plan_load(FloorPlan *plan, const char *path, Error *error)
{
    Lines lines;
    if (!lines_open(&lines, path, MAX_MAP_BYTES, error)) {
        return false;
    }
    const bool sound = floor_plan_begins_with(lines_next(&lines))
                           ? floor_plan_read(plan, &lines, error)
                           : FAIL(error, "a Mapper3 map begins with \"2D-Map\"");
    return lines_close(&lines, sound, error);
}

Box floor_plan_bounds(const FloorPlan *plan)
{
    Box bounds = {plan->walls->from};
    for (const Wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
        bounds = box_including(box_including(bounds, wall->from), wall->to);
    }
    return bounds;
}

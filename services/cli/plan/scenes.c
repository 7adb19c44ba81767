#include "services/cli/plan/scenes.h"

#include "libshared/base/text.h"
#include "libshared/config/json_file.h"

/* The least gap worth keeping from obstacles whose motion is certain. */
#define CERTAIN_MARGIN 0.004f
#define LARGEST 1000.0

constexpr int MAX_SCENES_BYTES = 256 << 20;

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* cJSON would take the first of two, where other programs take the last. */
static bool has_none_twice(const cJSON *object, const char *const *keys, Error *error)
{
    for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item;
         item = item->next) {
        for (const char *const *key = keys; *key; key++) {
            if (text_equal(item->string, *key) && member(object, *key) != item) {
                return FAIL(error, "\"%s\" is given twice: remove one", *key);
            }
        }
    }
    return true;
}

/* They are optional, so a misspelling would otherwise plan straight through them. */
static bool check_no_rects_meant(const cJSON *root, Error *error)
{
    for (const cJSON *item = root->child; item; item = item->next) {
        Spelling spelling = {.typed = item->string};
        spelling_consider(&spelling, "rects", "rects");
        if (spelling.best[0] && cJSON_IsArray(item)) {
            return FAIL(error, "unknown key \"%.40s\": did you mean \"rects\"?", item->string);
        }
    }
    return true;
}

static bool read_number(const cJSON *json, float *number)
{
    const bool sound = fabs(cJSON_GetNumberValue(json)) <= LARGEST;
    *number = sound ? (float)json->valuedouble : 0;
    return sound;
}

static bool read_numbers(const cJSON *array, int count, float *numbers)
{
    bool sound = cJSON_IsArray(array) && cJSON_GetArraySize(array) == count;
    for (int i = 0; sound && i < count; i++) {
        sound = read_number(cJSON_GetArrayItem(array, i), &numbers[i]);
    }
    return sound;
}

static bool read_point(const cJSON *scene, const char *name, Vec2 *point, Error *error)
{
    float pair[2] = {0};
    const bool sound = read_numbers(member(scene, name), 2, pair);
    *point = vec2(pair[0], pair[1]);
    return sound || FAIL(error, "\"%s\" must be [x, y], each within ±%g", name, LARGEST);
}

static bool read_scene(const cJSON *scene, Course *course, Error *error)
{
    if (!has_none_twice(scene, (const char *[]){"id", "start", "vel", "target", "obstacles", NULL},
                        error)) {
        return false;
    }
    if (!isfinite(cJSON_GetNumberValue(member(scene, "id")))) {
        return FAIL(error, "it needs a number as its \"id\"");
    }
    if (!read_point(scene, "start", &course->start.position, error) ||
        !read_point(scene, "vel", &course->start.velocity, error) ||
        !read_point(scene, "target", &course->target, error)) {
        return false;
    }
    const cJSON *obstacles = member(scene, "obstacles");
    if (!cJSON_IsArray(obstacles) || cJSON_GetArraySize(obstacles) > MAX_DISCS) {
        return FAIL(error, "\"obstacles\" must be a list of at most %d", MAX_DISCS);
    }
    course->discs.count = 0;
    const cJSON *obstacle = NULL;
    cJSON_ArrayForEach (obstacle, obstacles) {
        float disc[5] = {0};
        if (!read_numbers(obstacle, 5, disc) || disc[4] < 0) {
            return FAIL(error, "obstacles[%d] must be [x, y, vx, vy, radius]", course->discs.count);
        }
        course_add_disc(course, vec2(disc[0], disc[1]), vec2(disc[2], disc[3]), disc[4]);
    }
    return true;
}

static bool read_boxes(const cJSON *rects, Course *course, Error *error)
{
    if (rects && (!cJSON_IsArray(rects) || cJSON_GetArraySize(rects) > MAX_BOXES)) {
        return FAIL(error, "\"rects\" must be a list of at most %d", MAX_BOXES);
    }
    const cJSON *rect = NULL;
    cJSON_ArrayForEach (rect, rects) {
        float sides[4] = {0};
        if (!read_numbers(rect, 4, sides)) {
            return FAIL(error, "rects[%d] must be [xmin, ymin, xmax, ymax]", course->box_count);
        }
        course->boxes[course->box_count++] =
            box_between(vec2(sides[0], sides[1]), vec2(sides[2], sides[3]));
    }
    return true;
}

static bool read_common(const cJSON *root, Course *course, Error *error)
{
    const cJSON *field = member(root, "field");
    const cJSON *robot = member(root, "robot");
    *course = (Course){.margin = CERTAIN_MARGIN, .prediction_s = INFINITY};
    if (!has_none_twice(root, (const char *[]){"field", "robot", "rects", "scenes", NULL}, error) ||
        !has_none_twice(field, (const char *[]){"xmin", "xmax", "ymin", "ymax", NULL}, error) ||
        !has_none_twice(robot, (const char *[]){"radius", "vmax", "amax", NULL}, error) ||
        (!member(root, "rects") && !check_no_rects_meant(root, error))) {
        return false;
    }
    Vec2 low;
    Vec2 high;
    if (!read_number(member(field, "xmin"), &low.x) ||
        !read_number(member(field, "xmax"), &high.x) ||
        !read_number(member(field, "ymin"), &low.y) ||
        !read_number(member(field, "ymax"), &high.y) || low.x >= high.x || low.y >= high.y) {
        return FAIL(error,
                    "\"field\" needs the numbers xmin < xmax and ymin < ymax, in metres within ±%g",
                    LARGEST);
    }
    course->walls = box_between(low, high);
    if (!read_number(member(robot, "radius"), &course->robot_radius) ||
        !read_number(member(robot, "vmax"), &course->limits.speed) ||
        !read_number(member(robot, "amax"), &course->limits.acceleration) ||
        course->robot_radius < 0 || course->limits.speed < 0.01f ||
        course->limits.acceleration < 0.01f) {
        return FAIL(error, "\"robot\" needs a radius, and a vmax and an amax of at least 0.01");
    }
    return read_boxes(member(root, "rects"), course, error);
}

static bool check_all(Scenes *scenes, Error *error)
{
    scenes->list = member(scenes->root, "scenes");
    if (!cJSON_IsArray(scenes->list)) {
        return FAIL(error, "not a scene file: it has no list named \"scenes\"");
    }
    if (!read_common(scenes->root, &scenes->common, error)) {
        return false;
    }
    Course course = scenes->common;
    int index = 0;
    for (const cJSON *scene = scenes->list->child; scene; scene = scene->next, index++) {
        if (!read_scene(scene, &course, error)) {
            return FAIL(error, "scenes[%d]: %s", index, error->text);
        }
    }
    return true;
}

bool scenes_open(Scenes *scenes, const char *path, Error *error)
{
    scenes->root = json_file_read(path, MAX_SCENES_BYTES, error);
    if (!scenes->root) {
        return false;
    }
    if (!check_all(scenes, error)) {
        scenes_close(scenes);
        text_make_printable(error->text);
        return FAIL(error, "%s: %s", path, error->text);
    }
    return true;
}

void scenes_close(Scenes *scenes)
{
    cJSON_Delete(scenes->root);
    scenes->root = NULL;
}

void scene_course(const Scenes *scenes, const cJSON *scene, Course *course)
{
    Error unused;
    *course = scenes->common;
    read_scene(scene, course, &unused);
}

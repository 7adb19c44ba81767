#include "services/planner/paths/path.h"

/* The carrot is kept this many braking distances ahead, which allows full speed. */
#define REACH 1.4f

constexpr int TIGHTENINGS = 2;
constexpr int BISECTIONS = 4;
constexpr int CARROT_TRIES = 4;
constexpr int STRAY_SAMPLES = 12;

static float line_length(Path path, int line)
{
    return vec2_distance(path.points[line], path.points[line + 1]);
}

float path_length(Path path)
{
    float length = 0;
    for (int line = 0; line < path.count - 1; line++) {
        length += line_length(path, line);
    }
    return length;
}

static void skip_corners(Path *path, const Terrain *terrain)
{
    int kept = 1;
    for (int i = 1; i < path->count - 1; i++) {
        if (!terrain_is_clear(terrain, path->points[kept - 1], path->points[i + 1])) {
            path->points[kept++] = path->points[i];
        }
    }
    path->points[kept] = path->points[path->count - 1];
    path->count = kept + 1;
}

/* Slides a corner along one of its lines, for as far as the other stays clear. */
static Vec2 slide(const Terrain *terrain, Vec2 corner, Vec2 towards, Vec2 other)
{
    Vec2 step = vec2_sub(towards, corner);
    for (int i = 0; i < BISECTIONS; i++) {
        step = vec2_scale(step, 0.5f);
        corner = terrain_is_clear(terrain, vec2_add(corner, step), other) ? vec2_add(corner, step)
                                                                          : corner;
    }
    return corner;
}

void path_smooth(Path *path, const Terrain *terrain)
{
    Vec2 *points = path->points;
    for (int round = 0; round < TIGHTENINGS; round++) {
        skip_corners(path, terrain);
        for (int i = 1; i < path->count - 1; i++) {
            points[i] = slide(terrain, points[i], points[i - 1], points[i + 1]);
            points[i] = slide(terrain, points[i], points[i + 1], points[i - 1]);
        }
    }
    skip_corners(path, terrain);
}

/* The line that holds a distance along the path, and what is left of that distance on it. */
static int line_at(Path path, const Headway *headway, float *distance)
{
    int line = headway->line;
    for (*distance -= headway->passed; line < path.count - 2 && *distance > line_length(path, line);
         line++) {
        *distance -= line_length(path, line);
    }
    return line;
}

Vec2 path_point(Path path, const Headway *headway, float distance)
{
    const int line = line_at(path, headway, &distance);
    return distance >= line_length(path, line)
               ? path.points[line + 1]
               : vec2_towards(path.points[line], path.points[line + 1], distance);
}

static float distance_to_line(Path path, int line, Vec2 point)
{
    return segment_distance(path.points[line], path.points[line + 1], point);
}

static void advance(Path path, Headway *headway, Vec2 position)
{
    while (headway->line < path.count - 2 &&
           distance_to_line(path, headway->line + 1, position) <=
               distance_to_line(path, headway->line, position) + 1e-4f) {
        headway->passed += line_length(path, headway->line++);
    }
    const Vec2 *ends = path.points + headway->line;
    headway->reached =
        headway->passed + vec2_distance(ends[0], segment_nearest(ends[0], ends[1], position));
}

static float straying(Path path, const Headway *headway, float carrot, const Trajectory *trajectory)
{
    const int last = line_at(path, headway, &carrot);
    const float step_s = trajectory_duration(trajectory) / (STRAY_SAMPLES + 1);
    float most = 0;
    for (int i = 1, line = headway->line; i <= STRAY_SAMPLES; i++) {
        const Vec2 point = trajectory_at(trajectory, (float)i * step_s).position;
        float distance = distance_to_line(path, line, point);
        for (; line < last && distance_to_line(path, line + 1, point) <= distance; line++) {
            distance = distance_to_line(path, line + 1, point);
        }
        most = maxf(most, distance);
    }
    return most;
}

Trajectory path_follow(Path path, Headway *headway, Motion start, Limits limits, float tube)
{
    advance(path, headway, start.position);
    if (path.count == 2) {
        return trajectory_to(start, path.points[path.count - 1], limits);
    }
    const float reach =
        headway->reached + REACH * square(limits.speed) / (2 * limits.acceleration) + tube;
    headway->carrot = maxf(headway->carrot, headway->passed + line_length(path, headway->line));
    Trajectory best = trajectory_to(start, path_point(path, headway, headway->carrot), limits);
    /* A robot that must stray anyway, as on a new path, may stray as far for a better way. */
    const float forced =
        reach > headway->carrot ? straying(path, headway, headway->carrot, &best) : 0;
    const float allowed = forced > 2 * tube ? forced : tube;
    float step = reach - headway->carrot;
    for (int i = 0; i < CARROT_TRIES && step > 0 && headway->carrot < reach; i++) {
        const float carrot = headway->carrot + step;
        step /= 3;
        const Trajectory trajectory =
            trajectory_to(start, path_point(path, headway, carrot), limits);
        if (straying(path, headway, carrot, &trajectory) <= allowed) {
            headway->carrot = carrot;
            best = trajectory;
        }
    }
    return best;
}

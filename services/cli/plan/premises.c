#include "services/cli/plan/premises.h"

#include "libshared/base/text.h"
#include "services/cli/plan/atlas.h"

#include <stdlib.h>
#include <strings.h>

/* A scanned point this near a wall or another point adds nothing. */
#define GRAIN 0.1f
/* Drawn places have this much room round the robot, and are reached by ways with the gap. */
#define ELBOW_ROOM 0.3f
#define PASSING_GAP 0.07f
#define GOALS_APART 3.0f
/* The chart reaches this far past the walls or, when they are withheld, past the goals. */
#define WALL_SURROUND 0.5f
#define LEAST_SURROUND 4.0f
#define CHARTED_AREA 620.0f
#define LARGEST_AREA 2500.0f

enum {
    DRAWN_GOALS = 4,
    TRIES = 400
};

static float wall_distance(const MapFrame *map, Vec2 point)
{
    float least = INFINITY;
    for (const Wall *wall = map->walls; wall < map->walls + map->walls_count; wall++) {
        least = minf(least, segment_distance(wall->from, wall->to, point));
    }
    return least;
}

/* Lines first, and then the points that they leave out. */
static bool copy_walls(const FloorPlan *plan, MapFrame *map, Error *error)
{
    for (int points = 0; points <= 1; points++) {
        for (const Wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
            if ((vec2_distance(wall->from, wall->to) == 0) != points ||
                (points && wall_distance(map, wall->from) < GRAIN)) {
                continue;
            }
            if (map->walls_count == MAX_WALLS) {
                return FAIL(error, "more lines and lone points than the limit of %d", MAX_WALLS);
            }
            map->walls[map->walls_count++] = *wall;
        }
    }
    return true;
}

static bool draw_place(const Atlas *atlas, const MapFrame *map, float room, Vec2 from,
                       Random *random, Vec2 *place)
{
    for (int i = 0; i < TRIES; i++) {
        *place = atlas_draw_place(atlas, random);
        if (vec2_distance(*place, from) > GOALS_APART * (float)(TRIES - i) / TRIES &&
            wall_distance(map, *place) > room &&
            isfinite(atlas_shortest(atlas, &(Journey){from, *place}))) {
            return true;
        }
    }
    return false;
}

static bool draw_places(const FloorPlan *plan, const Params *params, bool anywhere,
                        Itinerary *itinerary, const MapFrame *map, Error *error)
{
    const float room = params->onboard.radius + ELBOW_ROOM;
    Random random = {params->simulator.seed};
    Atlas atlas = {0};
    const bool laid_out =
        atlas_lay_out(&atlas, plan, GRAIN, params->onboard.radius + PASSING_GAP, error);
    bool drawn = laid_out;
    if (drawn && anywhere) {
        drawn = draw_place(&atlas, map, room, itinerary->home, &random, &itinerary->home);
        itinerary->home_heading = random_between(&random, -PI, PI);
    }
    for (Vec2 from = itinerary->home;
         drawn && plan->goal_count == 0 && itinerary->goals_count < DRAWN_GOALS;) {
        Landmark *goal = &itinerary->goals[itinerary->goals_count++];
        TEXT_SET(goal->name, "goal %u", itinerary->goals_count);
        drawn = draw_place(&atlas, map, room, from, &random, &goal->position);
        from = goal->position;
    }
    atlas_close(&atlas);
    return drawn ||
           (laid_out && FAIL(error, "the robot has no room to leave its home: move the RobotHome"));
}

static void set_bounds(const FloorPlan *plan, const OnboardParams *params, Itinerary *itinerary)
{
    Box box = params->knows_walls ? floor_plan_bounds(plan) : (Box){itinerary->home};
    box = box_including(box, itinerary->home);
    for (uint32_t i = 0; i < itinerary->goals_count; i++) {
        box = box_including(box, itinerary->goals[i].position);
    }
    /* What makes the area as large as a chart holds at its finest. */
    const float filling =
        (sqrtf(square(box.half.x - box.half.y) + CHARTED_AREA) - box.half.x - box.half.y) / 2;
    const float surround = params->knows_walls ? WALL_SURROUND : maxf(filling, LEAST_SURROUND);
    const Vec2 half = vec2_add(box.half, vec2(surround, surround));
    itinerary->low = vec2_sub(box.centre, half);
    itinerary->high = vec2_add(box.centre, half);
}

static bool list_places(const FloorPlan *plan, Itinerary *itinerary, Error *error)
{
    const Box bounds = floor_plan_bounds(plan);
    if (4 * bounds.half.x * bounds.half.y > LARGEST_AREA) {
        return FAIL(error, "it covers more than the limit of %.0f square metres",
                    (double)LARGEST_AREA);
    }
    if (!plan->has_home) {
        return FAIL(error, "it needs a RobotHome or a Dock, which is where the robot starts");
    }
    if (plan->goal_count > MAX_STOPS) {
        return FAIL(error, "more goals than the limit of %d for a tour", MAX_STOPS);
    }
    itinerary->home = plan->home.position;
    itinerary->home_heading = angle_wrap(plan->home.heading);
    for (int i = 0; i < plan->goal_count; i++) {
        Landmark *goal = &itinerary->goals[itinerary->goals_count++];
        goal->position = plan->goals[i].position;
        TEXT_SET(goal->name, "%s", plan->goals[i].name);
        text_make_printable(goal->name);
    }
    return true;
}

bool premises_read(const Params *params, bool anywhere, Itinerary *itinerary, MapFrame *map,
                   Error *error)
{
    static FloorPlan plan;
    const char *path = params->onboard.map;
    char *text = text_file_read(path, MAX_MAP_BYTES, error);
    if (!text) {
        return false;
    }
    plan = (FloorPlan){0};
    Lines lines = lines_of(text);
    const char *first = lines_next(&lines);
    const bool read = first && strncasecmp(first, "2D-Map", 6) == 0
                          ? floor_plan_read(&plan, &lines, error)
                          : FAIL(error, "a Mapper3 map begins with \"2D-Map\"");
    const bool sound = read && list_places(&plan, itinerary, error) &&
                       copy_walls(&plan, map, error) &&
                       ((plan.goal_count > 0 && !anywhere) ||
                        draw_places(&plan, params, anywhere, itinerary, map, error));
    if (sound) {
        set_bounds(&plan, &params->onboard, itinerary);
    }
    free(plan.walls);
    free(text);
    return sound ||
           (read ? FAIL(error, "%s: %s", path, error->text)
                 : FAIL(error, "%s:%u: %s", path, lines.number ? lines.number : 1, error->text));
}

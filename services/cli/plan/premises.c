#include "services/cli/plan/premises.h"

#include "libshared/base/text.h"
#include "services/cli/plan/atlas.h"

#include <stdlib.h>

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

constexpr int DRAWN_GOALS = 4;
constexpr int TRIES = 400;

/* Newest first, since a scan lists neighbours together. */
static bool is_near_wall(const MapFrame *map, Vec2 point, float reach)
{
    for (uint32_t i = map->walls_count; i-- > 0;) {
        if (segment_distance(map->walls[i].from, map->walls[i].to, point) < reach) {
            return true;
        }
    }
    return false;
}

/* Lines first, and then the points that they leave out. */
static bool copy_walls(const FloorPlan *plan, MapFrame *map, Error *error)
{
    for (int points = 0; points <= 1; points++) {
        for (const Wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
            if ((vec2_distance(wall->from, wall->to) == 0) != points ||
                (points && is_near_wall(map, wall->from, GRAIN))) {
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
            !is_near_wall(map, *place, room) &&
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

static Box box_with_places(Box box, const Itinerary *itinerary)
{
    box = box_including(box, itinerary->home);
    for (uint32_t i = 0; i < itinerary->goals_count; i++) {
        box = box_including(box, itinerary->goals[i].position);
    }
    return box;
}

static void set_bounds(const FloorPlan *plan, const OnboardParams *params, Itinerary *itinerary)
{
    const Box box = box_with_places(
        params->knows_walls ? floor_plan_bounds(plan) : (Box){itinerary->home}, itinerary);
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
    const Box bounds = box_with_places(floor_plan_bounds(plan), itinerary);
    return 4 * bounds.half.x * bounds.half.y <= LARGEST_AREA ||
           FAIL(error, "its walls, home and goals cover more than the limit of %.0f square metres",
                (double)LARGEST_AREA);
}

bool premises_read(const Params *params, bool anywhere, Itinerary *itinerary, MapFrame *map,
                   Error *error)
{
    static FloorPlan plan;
    const char *path = params->onboard.map;
    plan = (FloorPlan){0};
    const bool read = floor_plan_load(&plan, path, error);
    const bool sound = read && list_places(&plan, itinerary, error) &&
                       copy_walls(&plan, map, error) &&
                       ((plan.goal_count > 0 && !anywhere) ||
                        draw_places(&plan, params, anywhere, itinerary, map, error));
    if (sound) {
        set_bounds(&plan, &params->onboard, itinerary);
    } else if (read) {
        error_set(error, "%s: %s", path, error->text);
    }
    free(plan.walls);
    return sound;
}

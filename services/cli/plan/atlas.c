#include "services/cli/plan/atlas.h"

#include "libshared/base/memory.h"
#include "libshared/base/text.h"
#include "services/cli/plan/moving_ai.h"
#include "services/planner/planners/a_star/a_star.h"

#include <string.h>

/* Mapper3 maps are planned for an AmigoBot. */
#define AMIGO_RADIUS 0.18f
#define AMIGO_LIMITS ((Limits){0.75f, 1})
#define SURROUND 0.5f

constexpr int TRIES_FOR_A_JOURNEY = 50;

bool atlas_size(Atlas *atlas, double width, double height, Error *error)
{
    if ((width + 2) * (height + 2) > MAX_MAP_CELLS) {
        return FAIL(error, "%.0f by %.0f cells are more than the limit of 2048 by 2048 in all",
                    width, height);
    }
    Grid *grid = &atlas->grid;
    grid->width = (int)width + 2;
    grid->height = (int)height + 2;
    grid->blocked = memory_resize(NULL, grid_cells(grid));
    atlas->words = memory_zeroed(grid_cells(grid) * QUEST_WORDS_PER_CELL, sizeof *atlas->words);
    atlas->points = memory_zeroed(grid_cells(grid) + 2, sizeof *atlas->points);
    grid_clear(grid);
    return true;
}

bool atlas_lay_out(Atlas *atlas, const FloorPlan *plan, float side, float radius, Error *error)
{
    const Box bounds = floor_plan_bounds(plan);
    const Vec2 half = vec2_add(bounds.half, vec2(SURROUND, SURROUND));
    atlas->grid.side = side;
    atlas->grid.origin = vec2_sub(bounds.centre, half);
    atlas->limits = AMIGO_LIMITS;
    if (!atlas_size(atlas, (double)(2 * half.x / side), (double)(2 * half.y / side), error)) {
        return FAIL(error, "%s: raise planner.cell", error->text);
    }
    /* So the robot clears the walls anywhere in a free cell. */
    for (const Wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
        grid_block(&atlas->grid, wall->from, wall->to, radius + side * DIAGONAL / 2);
    }
    return true;
}

/* From home to each goal in turn. A goal that cannot be reached is not set out from. */
static void list_tour(Atlas *atlas, const FloorPlan *plan)
{
    Vec2 here = plan->has_home ? plan->home.position : plan->goals->position;
    for (int i = !plan->has_home; i < plan->goal_count; i++) {
        Journey *journey = &atlas->journeys[atlas->journey_count++];
        *journey = (Journey){here, plan->goals[i].position};
        TEXT_SET(journey->name, "%s", plan->goals[i].name);
        here = isinf(atlas_shortest(atlas, journey)) ? here : journey->to;
    }
}

static bool read_mapper(Atlas *atlas, Lines *lines, float side, Error *error)
{
    static FloorPlan plan;
    plan = (FloorPlan){0};
    const bool sound = floor_plan_read(&plan, lines, error) &&
                       atlas_lay_out(atlas, &plan, side, AMIGO_RADIUS, error);
    if (sound) {
        list_tour(atlas, &plan);
    }
    free(plan.walls);
    return sound;
}

static bool read_any_kind(Atlas *atlas, Lines *lines, float side, Error *error)
{
    const char *first = lines_next(lines);
    if (floor_plan_begins_with(first)) {
        return read_mapper(atlas, lines, side, error);
    }
    if (first && strncasecmp(first, "type", 4) == 0) {
        return moving_ai_read_map(atlas, lines, error);
    }
    if (first && strncasecmp(first, "version", 7) == 0) {
        return moving_ai_read_scenario(atlas, lines, error);
    }
    return FAIL(error, "a map begins with \"type octile\" or \"2D-Map\", and a scenario with "
                       "\"version 1\"");
}

bool atlas_open(Atlas *atlas, const char *path, float side, Error *error)
{
    *atlas = (Atlas){.journeys = memory_zeroed(MAX_JOURNEYS, sizeof(Journey))};
    Lines lines;
    return lines_open(&lines, path, MAX_MAP_BYTES, error) &&
           lines_close(&lines, read_any_kind(atlas, &lines, side, error), error);
}

void atlas_close(Atlas *atlas)
{
    free(atlas->grid.blocked);
    free(atlas->journeys);
    free(atlas->words);
    free(atlas->points);
    *atlas = (Atlas){0};
}

/* A Mapper3 goal may be drawn a little too near a wall. */
static Cell end_at(const Atlas *atlas, Vec2 point)
{
    const Grid *grid = &atlas->grid;
    const int reach = atlas->rows_descend ? 0 : (int)(AMIGO_RADIUS / grid->side);
    return grid_free_near(grid, point, reach);
}

Quest atlas_quest(const Atlas *atlas, const Journey *journey)
{
    Quest quest = quest_begin(&atlas->grid, atlas->words);
    quest.start = end_at(atlas, journey->from);
    quest.goal = end_at(atlas, journey->to);
    return quest;
}

float atlas_shortest(const Atlas *atlas, const Journey *journey)
{
    Quest quest = atlas_quest(atlas, journey);
    return quest.start != NO_CELL && quest.goal != NO_CELL && a_star(&quest)
               ? quest.best.length * atlas->grid.side
               : INFINITY;
}

Vec2 atlas_draw_place(const Atlas *atlas, Random *random)
{
    const Grid *grid = &atlas->grid;
    Cell cell = (Cell)(random_next(random) % grid_cells(grid));
    for (size_t tries = 0; grid->blocked[cell] && tries < grid_cells(grid); tries++) {
        cell = (Cell)(random_next(random) % grid_cells(grid));
    }
    return grid_centre(grid, cell);
}

void atlas_draw_journeys(Atlas *atlas, int count, Random *random)
{
    atlas->journey_count = 0;
    for (int failures = 0; atlas->journey_count < count && failures < TRIES_FOR_A_JOURNEY;) {
        const Vec2 from = atlas_draw_place(atlas, random);
        const Journey journey = {from, atlas_draw_place(atlas, random)};
        const float length = atlas_shortest(atlas, &journey);
        const bool possible = length > 0 && isfinite(length);
        failures = possible ? 0 : failures + 1;
        atlas->journeys[atlas->journey_count] = journey;
        atlas->journey_count += possible;
    }
}

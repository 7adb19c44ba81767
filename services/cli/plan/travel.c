/* A grid planner searches the whole map once, and the robot follows its path. The others know
 * nothing of maps, and see the blocked cells near the robot as discs. */
#include "libshared/base/clock.h"
#include "services/cli/plan/ride.h"

#include <string.h>

/* In cells. */
#define MAP_TUBE 0.2f

constexpr int SIGHT = 8;

static void look_round(Course *course, const Grid *grid)
{
    const Offset here = grid_offset(grid, 0, grid_cell_at(grid, course->start.position));
    course->discs.count = 0;
    for (int y = here.y - SIGHT; y <= here.y + SIGHT; y++) {
        for (int x = here.x - SIGHT; x <= here.x + SIGHT; x++) {
            const bool inner = x > 0 && y > 0 && x < grid->width - 1 && y < grid->height - 1;
            const uint8_t *at = grid->blocked + (inner ? y * grid->width + x : 0);
            if (inner && *at && !(at[1] && at[-1] && at[grid->width] && at[-grid->width]) &&
                course->discs.count < MAX_DISCS) {
                course_add_disc(course, grid_centre(grid, y * grid->width + x), vec2(0, 0),
                                grid->side * DIAGONAL / 2);
            }
        }
    }
}

static Path search_map(Ride *ride, const Atlas *atlas, Quest *quest)
{
    static Terrain terrain;
    Trial *trial = ride->trial;
    Path path = {atlas->points};
    terrain.map = &atlas->grid;
    quest->params = &ride->conditions->params->planner;
    quest->random = &ride->pilot.random;
    quest->insight = ride->workshop.insight;
    if (quest->insight) {
        memset(quest->insight->marks, 0, grid_cells(&atlas->grid));
    }
    const Nanos before = clock_now();
    if (pilot_grid_search(quest->params)(quest)) {
        quest_path(quest, ride->course.start.position, ride->course.target, &path);
        path_smooth(&path, &terrain);
        trial->grid_length = quest->best.length * atlas->grid.side;
    }
    trial->cpu_us[trial->call_count++] = (float)(clock_now() - before) / 1000;
    trial->grid = atlas->grid;
    return path;
}

static Vec2 free_end(const Grid *grid, Vec2 point, Cell cell)
{
    return cell == NO_CELL || cell == grid_cell_at(grid, point) ? point : grid_centre(grid, cell);
}

void trial_travel(Trial *trial, const Atlas *atlas, const Journey *journey,
                  const Conditions *conditions)
{
    const Grid *grid = &atlas->grid;
    const float shortest = atlas_shortest(atlas, journey);
    const Vec2 half = {grid->side / 2, grid->side / 2};
    Quest quest = atlas_quest(atlas, journey);
    Ride *ride =
        ride_begin(trial,
                   &(Course){.start.position = free_end(grid, journey->from, quest.start),
                             .target = free_end(grid, journey->to, quest.goal),
                             .limits = atlas->limits,
                             .walls = box_between(
                                 vec2_add(grid->origin, half),
                                 vec2_sub(grid_centre(grid, (Cell)grid_cells(grid) - 1), half)),
                             .margin = 0.02f * grid->side,
                             .prediction_s = INFINITY},
                   conditions);
    trial->unreachable = isinf(shortest);
    if (trial->unreachable) {
        return;
    }
    trial->optimal = journey->optimal > 0 ? (float)journey->optimal : shortest;
    const Path path = pilot_grid_search(&conditions->params->planner)
                          ? search_map(ride, atlas, &quest)
                          : (Path){0};
    Course *course = &ride->course;
    Headway headway = {0};
    /* Far longer than stopping at every cell would take. */
    const float longest_s = 60 + 10 * maxf(shortest, trial->grid_length) /
                                     sqrtf(grid->side * atlas->limits.acceleration);
    for (int rested = 0; rested < 2 && (float)trial->steps * TRIAL_STEP_S < longest_s &&
                         (path.count || !ride_is_stuck(ride));) {
        ride_note(ride);
        trial->collided |= grid->blocked[grid_cell_at(grid, course->start.position)];
        rested += trial->arrived;
        if (path.count) {
            ride_drive(ride, (Route){path_follow(path, &headway, course->start, course->limits,
                                                 MAP_TUBE * grid->side)});
        } else {
            look_round(course, grid);
            ride_drive(ride, ride_plan(ride, false));
        }
    }
}

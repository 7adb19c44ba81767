#include "services/planner/onboard/wayfinder.h"

#include "services/planner/planners/a_star/a_star.h"

#include <stdlib.h>
#include <string.h>

/* Gaps from a wall: the least that can be driven, and the most that is worth a detour. */
#define LEAST_GAP 0.08f
#define EASY_GAP 0.5f
#define SEARCH_INTERVAL (3 * SECOND)
/* In cells of free floor: a trail is searched for again once it costs this much more, and given up
 * for one that costs this much less. */
#define WORTH_SEARCHING 5.0f
#define WORTH_CHANGING 2.0f
#define GOAL_DRIFT 0.05f
/* A goal that is too near a wall is moved by up to this. */
#define GOAL_REACH 0.8f
#define LEAST_LEAD 0.5f
/* In a word of the chart, the upper bit of each mark. */
#define SUSPECT_OR_OCCUPIED 0xaaaaaaaaU

/* At the least gap, just inside it, and on a wall itself. */
constexpr int TIGHT_TOLL = 22;
constexpr int PINCH_TOLL = 90;
constexpr int WALL_TOLL = 255;
/* A suspect cell counts for this many times less. */
constexpr int SUSPICION = 8;
/* A straight line may be this much nearer to things than the trail is. */
constexpr int TOLL_SLACK = 2;
constexpr int MOST_REACH = 10;
constexpr int ROW = 32;

static uint8_t toll_at(float distance, float radius)
{
    const float least = radius + LEAST_GAP;
    return (uint8_t)(distance < least
                         ? PINCH_TOLL + (WALL_TOLL - PINCH_TOLL) * (1 - distance / least)
                         : TIGHT_TOLL * square(ramp(distance, radius + EASY_GAP, least)));
}

/* The tolls round a marked cell, in rows that are padded for the vector unit. */
typedef struct {
    uint8_t rows[2 * MOST_REACH + 1][ROW];
} Halo;

static void draw_halos(Halo halos[2], float side, float radius, int reach)
{
    for (int y = 0; y <= 2 * reach; y++) {
        for (int x = 0; x < ROW; x++) {
            const uint8_t toll =
                toll_at(side * vec2_length(vec2((float)(x - reach), (float)(y - reach))), radius);
            halos[0].rows[y][x] = toll / SUSPICION;
            halos[1].rows[y][x] = toll;
        }
    }
}

/* A row that runs off one side comes back on the other, where the chart has only its margin. */
static void spread_toll(Wayfinder *finder, Cell cell, const Halo *halo, int reach)
{
    for (int y = 0; y <= 2 * reach; y++) {
        const Cell first = cell + (y - reach) * finder->grid.width - reach;
        if (first >= 0 && first + ROW <= CHART_CELLS) {
            uint8_t *tolls = finder->tolls + first;
#pragma omp simd
            for (int x = 0; x < ROW; x++) {
                tolls[x] = halo->rows[y][x] > tolls[x] ? halo->rows[y][x] : tolls[x];
            }
        }
    }
}

static void set_tolls(Wayfinder *finder, const Errand *errand)
{
    const ChartFrame *chart = errand->chart;
    const Grid grid = {(int)chart->width, (int)chart->height, chart->origin, chart->side,
                       finder->blocked};
    if (grid.width != finder->grid.width || grid.height != finder->grid.height) {
        finder->count = 0;
        grid_clear(&grid);
    }
    finder->grid = grid;
    finder->chart_seq = chart->stamp.seq;
    const int reach = (int)minf((errand->radius + EASY_GAP) / grid.side, MOST_REACH);
    Halo halos[2];
    draw_halos(halos, grid.side, errand->radius, reach);
    const Cell cells = grid.width * grid.height;
    memset(finder->tolls, 0, (size_t)cells);
    for (Cell first = 0; first < cells; first += MARKS_PER_WORD) {
        for (uint32_t marked = chart->words[first / MARKS_PER_WORD] & SUSPECT_OR_OCCUPIED; marked;
             marked &= marked - 1) {
            const Cell cell = first + __builtin_ctz(marked) / 2;
            if (cell < cells) {
                spread_toll(finder, cell, &halos[chart_mark(chart, cell) == MARK_OCCUPIED], reach);
            }
        }
    }
}

static float cost_of(const Wayfinder *finder, const Cell *cells, int count)
{
    float cost = 0;
    for (int i = 1; i < count; i++) {
        const int step = abs(cells[i] - cells[i - 1]);
        cost += (step == 1 || step == finder->grid.width ? 1 : DIAGONAL) *
                toll_factor(finder->tolls[cells[i]]);
    }
    return cost;
}

static float cost_left(const Wayfinder *finder)
{
    return cost_of(finder, finder->cells + finder->passed, finder->count - finder->passed);
}

/* The nearest cell that the robot can stand in. */
static Cell resting_place(const Wayfinder *finder, Vec2 goal)
{
    const Grid *grid = &finder->grid;
    const int reach = (int)(GOAL_REACH / grid->side);
    Cell best = grid_free_near(grid, grid_centre(grid, grid_cell_at(grid, goal)), 2);
    float least = INFINITY;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const Vec2 offset = vec2_scale(vec2((float)x, (float)y), grid->side);
            const Cell cell = grid_cell_at(grid, vec2_add(goal, offset));
            if (!grid->blocked[cell] && finder->tolls[cell] <= TIGHT_TOLL &&
                vec2_length(offset) < least) {
                least = vec2_length(offset);
                best = cell;
            }
        }
    }
    return best;
}

static void search(Wayfinder *finder, const Errand *errand)
{
    const Grid *grid = &finder->grid;
    Quest quest = quest_begin(grid, finder->words);
    quest.tolls = finder->tolls;
    quest.start = grid_free_near(grid, grid_centre(grid, grid_cell_at(grid, errand->from)), 2);
    quest.goal = resting_place(finder, errand->goal);
    finder->searched_ns = errand->now;
    finder->goal = errand->goal;
    if (a_star(&quest) && (finder->count == 0 || finder->cells[finder->count - 1] != quest.goal ||
                           cost_of(finder, quest.best.cells, quest.best.count) <
                               cost_left(finder) - WORTH_CHANGING)) {
        finder->count = quest.best.count;
        finder->passed = 0;
        memcpy(finder->cells, quest.best.cells, (size_t)finder->count * sizeof(Cell));
    }
    finder->cost = cost_left(finder);
}

/* Moves on along the trail, and lets go of one that the robot has left. */
static void keep_up(Wayfinder *finder, const Errand *errand)
{
    const int before = finder->passed;
    float least = INFINITY;
    for (int i = before; i < finder->count && i < before + MOST_REACH; i++) {
        const float distance =
            vec2_distance(grid_centre(&finder->grid, finder->cells[i]), errand->from);
        finder->passed = distance < least ? i : finder->passed;
        least = minf(least, distance);
    }
    finder->cost -= cost_of(finder, finder->cells + before, finder->passed - before + 1);
    if (least > LEAST_LEAD || vec2_distance(finder->goal, errand->goal) > GOAL_DRIFT) {
        finder->count = finder->passed = 0;
    }
}

static int toll_along(const Wayfinder *finder, Vec2 from, Vec2 to)
{
    const int steps = (int)(2 * vec2_distance(from, to) / finder->grid.side) + 1;
    int most = 0;
    for (int i = 1; i <= steps; i++) {
        const Vec2 point = vec2_along(from, vec2_sub(to, from), (float)i / (float)steps);
        const int toll = finder->tolls[grid_cell_at(&finder->grid, point)];
        most = toll > most ? toll : most;
    }
    return most;
}

Vec2 wayfinder_next(Wayfinder *finder, const Errand *errand)
{
    const bool fresh = finder->chart_seq != errand->chart->stamp.seq;
    if (fresh) {
        set_tolls(finder, errand);
    }
    keep_up(finder, errand);
    if (finder->count == 0 || errand->now - finder->searched_ns > SEARCH_INTERVAL ||
        (fresh && cost_left(finder) > finder->cost + WORTH_SEARCHING)) {
        search(finder, errand);
    }
    const Grid *grid = &finder->grid;
    Vec2 next = errand->from;
    int allowed = finder->tolls[grid_cell_at(grid, errand->from)];
    for (int i = finder->passed; i < finder->count; i++) {
        const Cell cell = finder->cells[i];
        const Vec2 point =
            cell == grid_cell_at(grid, errand->goal) ? errand->goal : grid_centre(grid, cell);
        const float distance = vec2_distance(errand->from, point);
        allowed = finder->tolls[cell] > allowed ? finder->tolls[cell] : allowed;
        if (vec2_distance(errand->from, next) > LEAST_LEAD &&
            (distance > errand->window ||
             toll_along(finder, errand->from, point) > allowed + TOLL_SLACK)) {
            break;
        }
        next = point;
    }
    return next;
}

/* The grid searches on random grids, against plain relaxation. */
#include "libshared/base/array.h"
#include "libshared/config/params.h"
#include "services/planner/planners/a_star/a_star.h"
#include "services/planner/planners/ant_colony/ant_colony.h"
#include "services/planner/planners/grid_feedback/grid_feedback.h"
#include "tests/runner.h"

#include <stdlib.h>

constexpr int SIDE = 20;
constexpr int CELLS = SIDE * SIDE;
constexpr int START = SIDE + 1;
constexpr int GOAL = CELLS - SIDE - 2;

static uint8_t blocked[CELLS];
static const Grid GRID = {SIDE, SIDE, .side = 1, .blocked = blocked};

static void scatter(Random *random)
{
    grid_clear(&GRID);
    for (Cell cell = START + 1; cell < GOAL; cell++) {
        blocked[cell] |= random_chance(random, 0.25f);
    }
}

/* Written without grid_moves, which is under test too. */
static bool can_step(Cell cell, int x, int y)
{
    return !blocked[cell] && !blocked[cell + x] && !blocked[cell + y * SIDE] &&
           !blocked[cell + x + y * SIDE];
}

static float relax(void)
{
    float distances[CELLS];
    for (Cell cell = 0; cell < CELLS; cell++) {
        distances[cell] = cell == START ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int move = 0; move < CELLS * 9; move++) {
            const Cell cell = move / 9;
            const int x = move % 3 - 1;
            const int y = move / 3 % 3 - 1;
            const float distance = distances[cell] + hypotf((float)x, (float)y);
            if (can_step(cell, x, y) && distance < distances[cell + x + y * SIDE] - 1e-4f) {
                distances[cell + x + y * SIDE] = distance;
                changed = true;
            }
        }
    }
    return distances[GOAL];
}

static void assert_walkable(const Trail *trail)
{
    ck_assert(trail->cells[0] == START && trail->cells[trail->count - 1] == GOAL);
    float length = 0;
    for (int i = 1; i < trail->count; i++) {
        const Offset step = grid_offset(&GRID, trail->cells[i - 1], trail->cells[i]);
        ck_assert(abs(step.x) <= 1 && abs(step.y) <= 1 &&
                  can_step(trail->cells[i - 1], step.x, step.y));
        length += hypotf((float)step.x, (float)step.y);
    }
    ck_assert_float_eq_tol(trail->length, length, 1e-3f);
}

static const struct {
    GridSearch *search;
    float most_over;
} SEARCHES[] = {{a_star, 1.0001f},
                {ant_colony_improved, 1.05f},
                {grid_feedback, 1.05f},
                {ant_colony_basic, 1.5f}};

START_TEST(a_search_finds_a_short_way_exactly_when_there_is_one)
{
    static uint32_t words[CELLS * QUEST_WORDS_PER_CELL];
    const PlannerParams params = params_defaults().planner;
    Random random = {3};
    int reached = 0;
    float ratios = 0;
    for (int i = 0; i < 60; i++) {
        scatter(&random);
        Quest quest = quest_begin(&GRID, words);
        quest.start = START;
        quest.goal = GOAL;
        quest.params = &params;
        quest.random = &(Random){(uint64_t)i};
        const float shortest = relax();
        ck_assert_int_eq(SEARCHES[_i].search(&quest), isfinite(shortest));
        if (isfinite(shortest)) {
            assert_walkable(&quest.best);
            reached++;
            ratios += quest.best.length / shortest;
        }
    }
    ck_assert(reached > 10 && reached < 55);
    ck_assert_float_le(ratios / (float)reached, SEARCHES[_i].most_over);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_search_finds_a_short_way_exactly_when_there_is_one, 0,
                        COUNT_OF(SEARCHES));
}

/* One search of a grid, and the memory that it works in. */
#pragma once

#include "libshared/math/random.h"
#include "schemas/frames.h"
#include "services/planner/paths/path.h"

constexpr int MOST_ITERATIONS = 1000;

/* How a search went, for pictures and comparisons. */
typedef struct {
    /* The best path's length in metres after each iteration. */
    float history[MOST_ITERATIONS];
    int iterations;
    /* By cell, from 0 to 255: its pheromone, its links' strength, or that it was looked at. */
    uint8_t *marks;
} Insight;

typedef struct {
    Cell *cells;
    int count;
    /* In cells. */
    float length;
} Trail;

typedef struct {
    const Grid *grid;
    Cell start, goal;
    const PlannerParams *params;
    Random *random;
    /* No iteration begins once the walks have taken this many steps. */
    int64_t steps_left;
    /* Or NULL. */
    Insight *insight;

    /* For a_star alone: by cell, what makes it dearer to cross than free floor. Or NULL. */
    const uint8_t *tolls;
    /* The result. */
    Trail best;

    /* Scratch: each has an element a cell, and `links` one for each way from it. */
    Trail trail, runner_up;
    Cell *visited, *indices, *spare;
    int visited_count;
    float *values, *links;
    /* A cell is marked when its stamp is the current one. */
    uint32_t *stamps, stamp;
} Quest;

static inline float toll_factor(uint8_t toll)
{
    return 1 + (float)(toll * toll) / 64;
}

/* Returns whether the goal can be reached. Both ends are free cells. */
typedef bool GridSearch(Quest *quest);

#define QUEST_WORDS_PER_CELL (8 + WAYS)

/* Points the scratch into so many words for each of the grid's cells. */
Quest quest_begin(const Grid *grid, uint32_t *words);

/* Makes the trail the best if it is shorter, and returns whether it was. */
bool quest_offer(Quest *quest, const Trail *trail);

/* Ends an iteration, and returns whether another is worth while. `idle` counts those in a row that
 * have found nothing shorter. */
bool quest_goes_on(Quest *quest, uint32_t iterations, uint32_t idle);

/* Writes the best trail's cells between two points, which takes two more places than cells. */
void quest_path(const Quest *quest, Vec2 from, Vec2 to, Path *path);

void trail_copy(Trail *to, const Trail *from);
void trail_reverse(Trail *trail);
void trail_measure(Trail *trail, const Grid *grid);

/* The way from a trail's cell to the next. */
int trail_way(const Trail *trail, int index, const Grid *grid);

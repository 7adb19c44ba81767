/* An eight-connected occupancy grid, on which a diagonal move may not cut a blocked corner. */
#pragma once

#include "libshared/math/vec2.h"

#include <stddef.h>
#include <stdint.h>

/* An index into the grid, row by row. */
typedef int32_t Cell;

/* Ways count round from +x, so odd ones are diagonal and `way ^ 4` is the way back. */
constexpr int WAYS = 8;
constexpr int NO_CELL = -1;

#define DIAGONAL 1.41421356f

/* Its outermost cells are blocked, so no move leaves it. */
typedef struct {
    int width, height;
    /* The centre of cell 0, and the side of a cell. */
    Vec2 origin;
    float side;
    uint8_t *blocked;
} Grid;

extern const int WAY_X[WAYS], WAY_Y[WAYS];

static inline size_t grid_cells(const Grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static inline Cell grid_step(const Grid *grid, int way)
{
    return WAY_X[way] + WAY_Y[way] * grid->width;
}

static inline float way_length(int way)
{
    return way & 1 ? DIAGONAL : 1;
}

/* A bit for each way that is open from a free cell. */
static inline uint32_t grid_moves(const Grid *grid, Cell cell)
{
    const uint8_t *at = grid->blocked + cell;
    const int row = grid->width;
    const uint32_t sides = (uint32_t)(at[1] | at[row] << 2 | at[-1] << 4 | at[-row] << 6);
    const uint32_t corners =
        (uint32_t)(at[row + 1] << 1 | at[row - 1] << 3 | at[-row - 1] << 5 | at[1 - row] << 7);
    return ~(sides | corners | sides << 1 | sides >> 1 | sides << 7) & 0xff;
}

/* In cells: the length of the shortest path across this offset, were nothing in the way. */
static inline float octile(int x, int y)
{
    const float across = fabsf((float)x);
    const float up = fabsf((float)y);
    return maxf(across, up) + (DIAGONAL - 1) * minf(across, up);
}

/* From one cell to another, in cells. */
typedef struct {
    int x, y;
} Offset;

static inline Offset grid_offset(const Grid *grid, Cell from, Cell to)
{
    return (Offset){to % grid->width - from % grid->width, to / grid->width - from / grid->width};
}

Vec2 grid_centre(const Grid *grid, Cell cell);

/* The cell that holds a point, or the nearest one. */
Cell grid_cell_at(const Grid *grid, Vec2 point);

/* The free cell nearest to a point, within so many cells; or NO_CELL. */
Cell grid_free_near(const Grid *grid, Vec2 point, int reach);

/* Frees every cell but the outermost. */
void grid_clear(const Grid *grid);

/* Blocks the cells whose centres are within `radius` of a segment. */
void grid_block(const Grid *grid, Vec2 from, Vec2 to, float radius);

/* Whether a square that reaches `reach` each way, under half a cell, can slide along a segment. */
bool grid_is_clear(const Grid *grid, Vec2 from, Vec2 to, float reach);

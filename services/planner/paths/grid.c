#include "services/planner/paths/grid.h"

#include <string.h>

const int WAY_X[WAYS] = {1, 1, 0, -1, -1, -1, 0, 1};
const int WAY_Y[WAYS] = {0, 1, 1, 1, 0, -1, -1, -1};

static int index_of(float offset, float side, int count)
{
    return (int)clampf(offset / side + 0.5f, 0, (float)count - 1);
}

static int column_at(const Grid *grid, float x)
{
    return index_of(x - grid->origin.x, grid->side, grid->width);
}

static int row_at(const Grid *grid, float y)
{
    return index_of(y - grid->origin.y, grid->side, grid->height);
}

static Vec2 centre_at(const Grid *grid, int x, int y)
{
    return vec2_along(grid->origin, vec2((float)x, (float)y), grid->side);
}

Vec2 grid_centre(const Grid *grid, Cell cell)
{
    return centre_at(grid, cell % grid->width, cell / grid->width);
}

Cell grid_cell_at(const Grid *grid, Vec2 point)
{
    return row_at(grid, point.y) * grid->width + column_at(grid, point.x);
}

Cell grid_free_near(const Grid *grid, Vec2 point, int reach)
{
    const float span = (float)reach * grid->side;
    Cell nearest = NO_CELL;
    float least = INFINITY;
    for (int y = row_at(grid, point.y - span); y <= row_at(grid, point.y + span); y++) {
        for (int x = column_at(grid, point.x - span); x <= column_at(grid, point.x + span); x++) {
            const float distance = vec2_distance(centre_at(grid, x, y), point);
            if (!grid->blocked[y * grid->width + x] && distance < least) {
                least = distance;
                nearest = y * grid->width + x;
            }
        }
    }
    return nearest;
}

void grid_clear(const Grid *grid)
{
    memset(grid->blocked, 1, grid_cells(grid));
    for (Cell first = grid->width + 1; first < grid->width * (grid->height - 1);
         first += grid->width) {
        memset(grid->blocked + first, 0, (size_t)grid->width - 2);
    }
}

/* The span of x over which a segment is within `reach` of the line at y. */
static Vec2 span_at(Vec2 from, Vec2 to, float y, float reach)
{
    const float rise = to.y - from.y;
    const bool level = fabsf(rise) < 1e-6f;
    const float first =
        from.x + (to.x - from.x) * (level ? 0 : clampf((y - reach - from.y) / rise, 0, 1));
    const float last =
        from.x + (to.x - from.x) * (level ? 1 : clampf((y + reach - from.y) / rise, 0, 1));
    return vec2(minf(first, last), maxf(first, last));
}

void grid_block(const Grid *grid, Vec2 from, Vec2 to, float radius)
{
    const int last_row = row_at(grid, maxf(from.y, to.y) + radius);
    for (int y = row_at(grid, minf(from.y, to.y) - radius); y <= last_row; y++) {
        const Vec2 span = span_at(from, to, centre_at(grid, 0, y).y, radius);
        const int last = column_at(grid, span.y + radius);
        for (int x = column_at(grid, span.x - radius); x <= last; x++) {
            grid->blocked[y * grid->width + x] |=
                segment_distance(from, to, centre_at(grid, x, y)) < radius;
        }
    }
}

bool grid_is_clear(const Grid *grid, Vec2 from, Vec2 to, float reach)
{
    const int last_row = row_at(grid, maxf(from.y, to.y) + reach);
    for (int y = row_at(grid, minf(from.y, to.y) - reach); y <= last_row; y++) {
        const Vec2 span = span_at(from, to, centre_at(grid, 0, y).y, grid->side / 2 + reach);
        const int first = column_at(grid, span.x - reach);
        const int count = column_at(grid, span.y + reach) - first + 1;
        if (memchr(grid->blocked + (y * grid->width + first), 1, (size_t)count)) {
            return false;
        }
    }
    return true;
}

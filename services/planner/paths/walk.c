#include "services/planner/paths/walk.h"

static int draw_way(Random *random, uint32_t open, const float *weights)
{
    float total = 0;
    for (uint32_t rest = open; rest; rest &= rest - 1) {
        total += weights[__builtin_ctz(rest)];
    }
    float lot = random_between(random, 0, total);
    while (open & (open - 1) && (lot -= weights[__builtin_ctz(open)]) > 0) {
        open &= open - 1;
    }
    return __builtin_ctz(open);
}

static void enter(Quest *quest, Cell cell)
{
    quest->stamps[cell] = quest->stamp;
    quest->trail.cells[quest->trail.count++] = quest->visited[quest->visited_count++] = cell;
}

bool walk(Quest *quest, Cell from, Cell to, Weigh *weigh)
{
    const Grid *grid = quest->grid;
    Trail *trail = &quest->trail;
    quest->stamp++;
    trail->count = quest->visited_count = 0;
    enter(quest, from);
    while (trail->count > 0 && trail->cells[trail->count - 1] != to) {
        const Cell cell = trail->cells[trail->count - 1];
        uint32_t open = grid_moves(grid, cell);
        for (int way = 0; way < WAYS; way++) {
            open &=
                ~((uint32_t)(quest->stamps[cell + grid_step(grid, way)] == quest->stamp) << way);
        }
        if (open) {
            float weights[WAYS];
            weigh(quest, cell, open, grid_offset(grid, cell, to), weights);
            enter(quest, cell + grid_step(grid, draw_way(quest->random, open, weights)));
        } else {
            trail->count--;
        }
    }
    quest->steps_left -= quest->visited_count;
    trail_measure(trail, grid);
    return trail->count > 0;
}

/* A run goes on until it is blocked or meets the trail. */
static void try_runs(Quest *quest, int index)
{
    const Grid *grid = quest->grid;
    const Cell from = quest->trail.cells[index];
    const uint32_t open = grid_moves(grid, from);
    for (int way = 0; way < WAYS; way++) {
        float length = quest->values[from];
        bool going = open >> way & 1;
        for (Cell cell = from; going;) {
            cell += grid_step(grid, way);
            length += way_length(way);
            if (quest->stamps[cell] == quest->stamp && quest->indices[cell] > index &&
                length < quest->values[cell]) {
                quest->values[cell] = length;
                quest->visited[quest->indices[cell]] = index * WAYS + way;
            }
            going = quest->stamps[cell] != quest->stamp && grid_moves(grid, cell) >> way & 1;
        }
    }
}

/* Runs may cross, and the loop between is cut out. */
static void add_cell(Quest *quest, Trail *trail, Cell cell)
{
    const int seen = quest->indices[cell];
    const bool loops =
        quest->stamps[cell] == quest->stamp && seen < trail->count && trail->cells[seen] == cell;
    trail->count = loops ? seen : trail->count;
    quest->stamps[cell] = quest->stamp;
    quest->indices[cell] = trail->count;
    trail->cells[trail->count++] = cell;
}

void walk_straighten(Quest *quest)
{
    Trail *trail = &quest->trail;
    quest->stamp++;
    for (int i = 0; i < trail->count; i++) {
        quest->stamps[trail->cells[i]] = quest->stamp;
        quest->indices[trail->cells[i]] = i;
        quest->values[trail->cells[i]] = i ? INFINITY : 0;
    }
    for (int i = 0; i < trail->count - 1; i++) {
        try_runs(quest, i);
    }
    quest->steps_left -= trail->count;

    Trail shorter = {quest->spare};
    quest->stamp++;
    add_cell(quest, &shorter, trail->cells[trail->count - 1]);
    for (int index = trail->count - 1; index > 0; index = quest->visited[index] / WAYS) {
        const Cell back = -grid_step(quest->grid, quest->visited[index] % WAYS);
        for (Cell cell = trail->cells[index]; cell != trail->cells[quest->visited[index] / WAYS];) {
            add_cell(quest, &shorter, cell += back);
        }
    }
    quest->spare = trail->cells;
    *trail = shorter;
    trail_measure(trail, quest->grid);
}

void walk_mark_links(const Quest *quest, float least)
{
    const size_t cells = quest->insight ? grid_cells(quest->grid) : 0;
    float most = 2 * least;
    for (size_t link = 0; link < cells * WAYS; link++) {
        most = maxf(most, quest->links[link]);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        float strongest = least;
        for (size_t way = 0; way < WAYS; way++) {
            strongest = maxf(strongest, quest->links[cell * WAYS + way]);
        }
        quest->insight->marks[cell] =
            (uint8_t)(255 * minf(logf(strongest / least) / logf(most / least), 1));
    }
}

#include "services/planner/planners/a_star/a_star.h"

/* Of equally promising cells, the farthest on goes first. */
#define TIE_BREAK 1e-6f

constexpr int CLOSED = -1;

/* A binary heap of the open cells, which knows each one's place. */
typedef struct {
    Cell *cells, *places;
    float *keys;
    int count;
} Heap;

static void put(Heap *heap, int place, Cell cell)
{
    heap->cells[place] = cell;
    heap->places[cell] = place;
}

static void lift(Heap *heap, int place, Cell cell)
{
    for (; place > 0 && heap->keys[heap->cells[(place - 1) / 2]] > heap->keys[cell];
         place = (place - 1) / 2) {
        put(heap, place, heap->cells[(place - 1) / 2]);
    }
    put(heap, place, cell);
}

static Cell take_least(Heap *heap)
{
    const Cell least = heap->cells[0];
    int place = 0;
    heap->count--;
    for (int child = 1; child < heap->count; child = 2 * place + 1) {
        child += child + 1 < heap->count &&
                 heap->keys[heap->cells[child + 1]] < heap->keys[heap->cells[child]];
        put(heap, place, heap->cells[child]);
        place = child;
    }
    lift(heap, place, heap->cells[heap->count]);
    heap->places[least] = CLOSED;
    return least;
}

static void expand(Quest *quest, Heap *heap, Cell cell)
{
    const Offset left = grid_offset(quest->grid, cell, quest->goal);
    for (uint32_t open = grid_moves(quest->grid, cell); open; open &= open - 1) {
        const int way = __builtin_ctz(open);
        const Cell next = cell + grid_step(quest->grid, way);
        const float cost = quest->values[cell] +
                           way_length(way) * (quest->tolls ? toll_factor(quest->tolls[next]) : 1);
        const bool known = quest->stamps[next] == quest->stamp;
        if (!known || (heap->places[next] != CLOSED && cost < quest->values[next])) {
            quest->stamps[next] = quest->stamp;
            quest->values[next] = cost;
            quest->spare[next] = cell;
            heap->keys[next] =
                cost + (1 + TIE_BREAK) * octile(left.x - WAY_X[way], left.y - WAY_Y[way]);
            lift(heap, known ? heap->places[next] : heap->count++, next);
        }
    }
}

bool a_star(Quest *quest)
{
    Heap heap = {quest->visited, quest->indices, quest->links};
    quest->stamps[quest->start] = ++quest->stamp;
    quest->values[quest->start] = heap.keys[quest->start] = 0;
    lift(&heap, heap.count++, quest->start);
    while (heap.count > 0 && heap.cells[0] != quest->goal) {
        const Cell cell = take_least(&heap);
        expand(quest, &heap, cell);
        if (quest->insight) {
            quest->insight->marks[cell] = UINT8_MAX / 2;
        }
    }
    if (heap.count == 0) {
        return false;
    }
    Trail *best = &quest->best;
    best->cells[0] = quest->goal;
    for (best->count = 1; best->cells[best->count - 1] != quest->start; best->count++) {
        best->cells[best->count] = quest->spare[best->cells[best->count - 1]];
    }
    trail_reverse(best);
    trail_measure(best, quest->grid);
    return true;
}

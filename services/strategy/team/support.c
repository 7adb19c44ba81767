#include "services/strategy/team/support.h"

#include "libshared/math/lanes.h"

/* The share of a cell's worth that each new rating replaces. */
#define FORGETTING 0.35f
#define FROM_AREAS 0.25f
#define FROM_LINES 0.3f
/* What a place keeps of its worth while no pass can get there. */
#define UNSAFE_WORTH 0.41f
/* How many times more a supporter's present cell is worth to it. */
#define LOYALTY 1.42f
/* Enough of a place's own worth to choose by, before any has been rated. */
#define UNRATED_SHARE 1e-3f

constexpr int BATCHES_PER_UPDATE = 2;

typedef struct {
    float x[SUPPORT_CELLS], y[SUPPORT_CELLS], worth[SUPPORT_CELLS];
} Cells;

/* Cells that lie in their area are moved out to its edge, where the best places are. */
static inline void lay_out(Cells *cells, Field field)
{
#pragma omp simd
    for (int i = 0; i < SUPPORT_CELLS; i++) {
        const int column = i / SUPPORT_ROWS;
        const Vec2 share = {2 * (float)column / (SUPPORT_COLUMNS - 1) - 1,
                            2 * (float)(i % SUPPORT_ROWS) / (SUPPORT_ROWS - 1) - 1};
        const Vec2 place = {share.x * (field.half_size.x - FROM_LINES),
                            share.y * (field.half_size.y - FROM_LINES)};
        const Vec2 depth = {place.x - (field.half_size.x - field.area_depth - FROM_AREAS),
                            field.area_half_width + FROM_AREAS - fabsf(place.y)};
        const bool inside = (depth.x > 0) & (depth.y > 0);
        cells->x[i] = (inside & (depth.x < depth.y)) ? place.x - depth.x : place.x;
        cells->y[i] =
            (inside & (depth.x >= depth.y)) ? place.y + copysignf(depth.y, place.y) : place.y;
    }
}

static void rate_cells(Support *support, const Situation *situation, const Cells *cells, Vec2 from)
{
    const Field *field = &situation->world->field;
    const int first = support->next_cell;
    Spots spots = {0};
    for (int i = 0; i < MAX_SPOTS; i++) {
        spots_add(&spots, vec2(cells->x[first + i], cells->y[first + i]));
    }
    const Pass pass = situation_pass(situation, from, situation_mean_pass_speed(situation));
    rate_spots(&spots, &pass);
    for (int i = 0; i < MAX_SPOTS; i++) {
        const Vec2 place = spot_at(&spots, i);
        const float distance = vec2_distance(place, from);
        const float in_reach =
            0.4f + 0.6f * ramp(distance, 1.3f * field->half_size.x, 0.7f * field->half_size.x);
        const float out_of_the_way =
            ramp(distance, 0.8f, 1.8f) *
            ramp(segment_distance(from, field_goal(field, THEIR_END), place), 0.2f, 0.8f);
        const float worth =
            (UNSAFE_WORTH + (1 - UNSAFE_WORTH) * spots.safety[i]) *
            (place_worth(field, place) + situation->params->support_greed * spots.chance[i]) *
            in_reach * out_of_the_way;
        support->worth[first + i] +=
            FORGETTING * ((is_in_area(field, OUR_END, place, 2 * FROM_AREAS) ? 0 : worth) -
                          support->worth[first + i]);
    }
    support->next_cell = (first + MAX_SPOTS) % SUPPORT_CELLS;
}

static int index_of_most(const float worth[SUPPORT_CELLS])
{
    float lanes[LANES];
    EACH_LANE (i) {
        lanes[i] = worth[i];
    }
    for (int first = LANES; first < SUPPORT_CELLS; first += LANES) {
        EACH_LANE (i) {
            lanes[i] = maxf(worth[first + i], lanes[i]);
        }
    }
    const float most = lanes_most(lanes);
    int best = 0;
    while (best < SUPPORT_CELLS - 1 && worth[best] != most) {
        best++;
    }
    return best;
}

static int best_cell(const Support *support, const Situation *situation, const Cells *cells, int id)
{
    const float half = situation->world->field.half_size.x;
    const float apart = situation->params->support_spacing * half;
    const float reach = situation->params->support_reach * half;
    const Vec2 here = robot_after(situation->world->ours[id].state, 0.3f).position;
    float worth[SUPPORT_CELLS];
#pragma omp simd
    for (int i = 0; i < SUPPORT_CELLS; i++) {
        worth[i] = cells->worth[i] / (reach + vec2_distance(vec2(cells->x[i], cells->y[i]), here));
    }
    EACH_ID (mate, support->supporters & ~(1U << id)) {
        const Vec2 taken = {cells->x[support->cells[mate]], cells->y[support->cells[mate]]};
#pragma omp simd
        for (int i = 0; i < SUPPORT_CELLS; i++) {
            worth[i] *= ramp(square(cells->x[i] - taken.x) + square(cells->y[i] - taken.y),
                             square(apart / 2), square(apart));
        }
    }
    worth[support->cells[id]] *= support->supporters >> id & 1 ? LOYALTY : 1;
    return index_of_most(worth);
}

VECTORISED void support_update(Support *support, const Situation *situation, Vec2 from,
                               uint32_t supporters, Vec2 *places)
{
    const Field field = situation->world->field;
    Cells cells;
    lay_out(&cells, field);
    for (int i = 0; i < BATCHES_PER_UPDATE; i++) {
        rate_cells(support, situation, &cells, from);
    }
#pragma omp simd
    for (int i = 0; i < SUPPORT_CELLS; i++) {
        cells.worth[i] =
            support->worth[i] + UNRATED_SHARE * place_worth(&field, vec2(cells.x[i], cells.y[i]));
    }
    support->supporters &= supporters;
    EACH_ID (id, supporters) {
        const int cell = support->cells[id] = best_cell(support, situation, &cells, id);
        support->supporters |= 1U << id;
        places[id] = vec2(cells.x[cell], cells.y[cell]);
    }
}

#include "services/strategy/team/support.h"

#define FORGETTING 0.35f
#define FROM_AREAS 0.25f
#define FROM_LINES 0.3f
#define LOYALTY 1.4f

enum {
    BATCHES_PER_UPDATE = 2
};

/* Cells that lie in their area are moved out to its edge, where the best places are. */
static Vec2 cell_place(const Field *field, int cell)
{
    const int column = cell / SUPPORT_ROWS;
    const Vec2 share = {2 * (float)column / (SUPPORT_COLUMNS - 1) - 1,
                        2 * (float)(cell % SUPPORT_ROWS) / (SUPPORT_ROWS - 1) - 1};
    const Vec2 place = {share.x * (field->half_size.x - FROM_LINES),
                        share.y * (field->half_size.y - FROM_LINES)};
    const Vec2 depth = {place.x - (field->half_size.x - field->area_depth - FROM_AREAS),
                        field->area_half_width + FROM_AREAS - fabsf(place.y)};
    if (depth.x <= 0 || depth.y <= 0) {
        return place;
    }
    return depth.x < depth.y ? vec2(place.x - depth.x, place.y)
                             : vec2(place.x, place.y + copysignf(depth.y, place.y));
}

static void rate_cells(Support *support, const Situation *situation, Vec2 from)
{
    const Field *field = &situation->world->field;
    const int first = support->next_cell;
    Spots spots = {0};
    for (int i = 0; i < MAX_SPOTS; i++) {
        spots_add(&spots, cell_place(field, first + i));
    }
    rate_spots(&spots,
               &(Pass){field, &situation->crowd, from, 0, situation->params->pass_speed + 0.6f});
    for (int i = 0; i < MAX_SPOTS; i++) {
        const Vec2 place = spot_at(&spots, i);
        const float distance = vec2_distance(place, from);
        const float in_reach =
            0.4f + 0.6f * ramp(distance, 1.3f * field->half_size.x, 0.7f * field->half_size.x);
        const float out_of_the_way =
            ramp(distance, 0.8f, 1.8f) *
            ramp(segment_distance(from, field_goal(field, THEIR_END), place), 0.2f, 0.8f);
        const float worth = (0.25f + 0.75f * spots.safety[i]) *
                            (place_worth(field, place) + 0.4f * spots.chance[i]) * in_reach *
                            out_of_the_way;
        support->worth[first + i] +=
            FORGETTING * ((is_in_area(field, OUR_END, place, 2 * FROM_AREAS) ? 0 : worth) -
                          support->worth[first + i]);
    }
    support->next_cell = (first + MAX_SPOTS) % SUPPORT_CELLS;
}

void support_update(Support *support, const Situation *situation, Vec2 from, int count)
{
    const Field *field = &situation->world->field;
    const float apart = 0.3f * field->half_size.x;
    float x[SUPPORT_CELLS];
    float y[SUPPORT_CELLS];
    float worth[SUPPORT_CELLS];
    for (int i = 0; i < BATCHES_PER_UPDATE; i++) {
        rate_cells(support, situation, from);
    }
    for (int i = 0; i < SUPPORT_CELLS; i++) {
        const Vec2 place = cell_place(field, i);
        x[i] = place.x;
        y[i] = place.y;
        worth[i] = support->worth[i] + 1e-3f * place_worth(field, place);
    }
    for (int k = 0; k < support->count; k++) {
        worth[support->cells[k]] *= LOYALTY;
    }
    for (support->count = 0; support->count < count; support->count++) {
        int best = 0;
        for (int i = 1; i < SUPPORT_CELLS; i++) {
            best = worth[i] > worth[best] ? i : best;
        }
        const Vec2 place = support->places[support->count] = vec2(x[best], y[best]);
        support->cells[support->count] = best;
#pragma omp simd
        for (int i = 0; i < SUPPORT_CELLS; i++) {
            worth[i] *= ramp(square(x[i] - place.x) + square(y[i] - place.y), square(apart / 2),
                             square(apart));
        }
    }
}

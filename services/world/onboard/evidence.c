#include "services/world/onboard/evidence.h"

#include <string.h>

#define FINEST 0.1f
/* Always left, so that the grid can change its mind about things that move. */
#define LEAST_IGNORANCE 0.1f
/* Beyond this a cone is too wide to say much. */
#define USEFUL_RANGE 3.0f
/* Something is somewhere on an echo's arc: this much mass for each metre of the arc. */
#define ARC_MASS 0.22f
#define MOST_OCCUPIED 0.7f
#define MOST_EMPTY 0.45f
/* Silence may be a wall at a slant. */
#define SILENCE_COUNTS 0.5f
/* The masses from which a cell gets each mark. */
#define OCCUPIED 0.5f
#define SUSPECT 0.15f
#define EMPTY 0.25f
#define EVIDENCE_WALL UINT32_MAX

/* On each side of the axis: half a cell apart at the useful range. */
constexpr int RAYS = 12;

Masses masses_combined(Masses a, Masses b)
{
    const float a_unknown = 1 - a.occupied - a.empty;
    const float b_unknown = 1 - b.occupied - b.empty;
    const float agreed = 1 - a.occupied * b.empty - a.empty * b.occupied;
    return (Masses){(a.occupied * (b.occupied + b_unknown) + a_unknown * b.occupied) / agreed,
                    (a.empty * (b.empty + b_unknown) + a_unknown * b.empty) / agreed};
}

static void store(Evidence *evidence, int cell, Masses masses)
{
    const float share = minf(1, (1 - LEAST_IGNORANCE) / (masses.occupied + masses.empty + 1e-9f));
    const Masses kept = evidence->cells[cell] =
        (Masses){masses.occupied * share, masses.empty * share};
    const Mark clear = kept.empty > EMPTY ? MARK_EMPTY : MARK_UNKNOWN;
    chart_set(&evidence->chart, cell,
              kept.occupied > OCCUPIED                                ? MARK_OCCUPIED
              : kept.occupied > SUSPECT && kept.occupied > kept.empty ? MARK_SUSPECT
                                                                      : clear);
}

/* Each echo counts once in a cell, however many of its rays pass through. */
static void weigh(Evidence *evidence, int cell, Masses masses)
{
    if (cell >= 0 && evidence->touched[cell] < evidence->echoes) {
        evidence->touched[cell] = evidence->echoes;
        store(evidence, cell, masses_combined(evidence->cells[cell], masses));
    }
}

void evidence_begin(Evidence *evidence, Vec2 low, Vec2 high, const ChartFrame *last)
{
    static const Masses REMEMBERED[] = {
        [MARK_EMPTY] = {0, 0.6f}, [MARK_SUSPECT] = {0.3f, 0}, [MARK_OCCUPIED] = {0.7f, 0}};
    memset(evidence, 0, sizeof *evidence);
    ChartFrame *chart = &evidence->chart;
    const Vec2 size = {maxf(high.x - low.x, 0), maxf(high.y - low.y, 0)};
    chart->origin = low;
    chart->side = FINEST;
    while ((size.x / chart->side + 3) * (size.y / chart->side + 3) > CHART_CELLS) {
        chart->side *= 1.02f;
    }
    chart->width = (uint32_t)(size.x / chart->side) + 3;
    chart->height = (uint32_t)(size.y / chart->side) + 3;
    const int cells = (int)(chart->width * chart->height);
    chart->words_count = (uint32_t)(cells + MARKS_PER_WORD - 1) / MARKS_PER_WORD;
    const bool same = last->width == chart->width && last->height == chart->height &&
                      vec2_distance(last->origin, low) == 0;
    for (int cell = 0; same && cell < cells; cell++) {
        store(evidence, cell, REMEMBERED[chart_mark(last, cell)]);
    }
}

void evidence_add_wall(Evidence *evidence, Wall wall)
{
    const ChartFrame *chart = &evidence->chart;
    const int steps =
        (int)minf(2 * vec2_distance(wall.from, wall.to) / chart->side, CHART_CELLS) + 1;
    for (int i = 0; i <= steps; i++) {
        const int cell = chart_cell_at(
            chart, vec2_along(wall.from, vec2_sub(wall.to, wall.from), (float)i / (float)steps));
        if (cell >= 0) {
            evidence->touched[cell] = EVIDENCE_WALL;
            store(evidence, cell, (Masses){1, 0});
        }
    }
}

/* It stops at a wall: sound that seems to pass through one has gone round by another way. */
static bool clear_ray(Evidence *evidence, Vec2 from, Vec2 way, float range, float mass)
{
    const ChartFrame *chart = &evidence->chart;
    const int steps = (int)(2 * minf(range - chart->side, USEFUL_RANGE) / chart->side);
    for (int i = 0; i < steps; i++) {
        const float distance = (float)i * chart->side / 2;
        const int cell = chart_cell_at(chart, vec2_along(from, way, distance));
        const bool wall = cell >= 0 && chart_mark(chart, cell) == MARK_OCCUPIED;
        weigh(evidence, cell, (Masses){0, mass * (1 - square(distance / USEFUL_RANGE))});
        if (wall) {
            return false;
        }
    }
    return true;
}

/* The axis first, and then outwards on both sides. */
static float ray_offset(int ray)
{
    const int rank = (ray + 1) / 2;
    return (float)(ray % 2 ? rank : -rank) / RAYS;
}

static bool is_clear(const ChartFrame *chart, Vec2 point)
{
    const int cell = chart_cell_at(chart, point);
    return cell >= 0 && chart_mark(chart, cell) == MARK_EMPTY;
}

bool evidence_hear(Evidence *evidence, Beam beam, float cone, float range, bool explained)
{
    const ChartFrame *chart = &evidence->chart;
    const bool near = range < USEFUL_RANGE;
    bool strange = near && !explained;
    for (int ray = 0; strange && ray <= 2 * RAYS; ray++) {
        const Vec2 way = vec2_rotate(beam.axis, ray_offset(ray) * cone / 2);
        strange = is_clear(chart, vec2_along(beam.from, way, range)) &&
                  is_clear(chart, vec2_along(beam.from, way, range + chart->side));
    }
    const float occupied =
        near && !explained ? minf(ARC_MASS / (range * cone + 1e-3f), MOST_OCCUPIED) : 0;
    const float empty = MOST_EMPTY * (isfinite(range) ? 1 : SILENCE_COUNTS);
    evidence->echoes++;
    for (int ray = 0; ray <= 2 * RAYS; ray++) {
        const Vec2 way = vec2_rotate(beam.axis, ray_offset(ray) * cone / 2);
        const float weight = 1 - 0.6f * square(ray_offset(ray));
        if (clear_ray(evidence, beam.from, way, range, empty * weight) && occupied > 0) {
            weigh(evidence, chart_cell_at(chart, vec2_along(beam.from, way, range)),
                  (Masses){occupied * weight, 0});
        }
    }
    return strange;
}

void evidence_stand(Evidence *evidence, Vec2 centre, float radius)
{
    const ChartFrame *chart = &evidence->chart;
    const int reach = (int)(radius / chart->side) + 1;
    evidence->echoes++;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const int cell =
                chart_cell_at(chart, vec2_along(centre, vec2((float)x, (float)y), chart->side));
            if (cell >= 0 && vec2_distance(chart_centre(chart, cell), centre) < radius) {
                weigh(evidence, cell, (Masses){0, MOST_EMPTY});
            }
        }
    }
}

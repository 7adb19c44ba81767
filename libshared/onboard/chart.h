/* The cells of a ChartFrame. */
#pragma once

#include "schemas/frames.h"

typedef enum {
    MARK_UNKNOWN,
    MARK_EMPTY,
    MARK_SUSPECT,
    MARK_OCCUPIED
} Mark;

constexpr int MARKS_PER_WORD = 16;
constexpr int CHART_CELLS = CHART_WORDS * MARKS_PER_WORD;

/* Whether its sizes agree with each other. */
static inline bool chart_is_sound(const ChartFrame *chart)
{
    return chart->side > 0.01f && chart->width >= 3 && chart->height >= 3 &&
           (uint64_t)chart->width * chart->height <= (uint64_t)chart->words_count * MARKS_PER_WORD;
}

static inline Mark chart_mark(const ChartFrame *chart, int cell)
{
    const unsigned at = (unsigned)cell;
    return (Mark)(chart->words[at / MARKS_PER_WORD] >> 2 * (at % MARKS_PER_WORD) & 3);
}

static inline void chart_set(ChartFrame *chart, int cell, Mark mark)
{
    uint32_t *word = &chart->words[cell / MARKS_PER_WORD];
    const int shift = 2 * (cell % MARKS_PER_WORD);
    *word = (*word & ~(3U << shift)) | (uint32_t)mark << shift;
}

/* The cell that holds a point, or -1 off the chart. */
static inline int chart_cell_at(const ChartFrame *chart, Vec2 point)
{
    const float x = (point.x - chart->origin.x) / chart->side + 0.5f;
    const float y = (point.y - chart->origin.y) / chart->side + 0.5f;
    return x >= 0 && y >= 0 && x < (float)chart->width && y < (float)chart->height
               ? (int)y * (int)chart->width + (int)x
               : -1;
}

static inline Vec2 chart_centre(const ChartFrame *chart, int cell)
{
    const int row = cell / (int)chart->width;
    return vec2_along(chart->origin, vec2((float)(cell % (int)chart->width), (float)row),
                      chart->side);
}

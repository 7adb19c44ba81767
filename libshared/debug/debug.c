#include "libshared/debug/debug.h"

#include <string.h>

/* The frame starts as zeros, so the copy stays terminated. */
#define COPY_TEXT(array, text) memcpy(array, text, strnlen(text, sizeof(array) - 1))

/* One NaN would have the whole frame refused. */
static float tame(float number)
{
    return isnan(number) ? 0 : clampf(number, -1e6f, 1e6f);
}

/* Digits below a millimetre would only fill the recording. */
static Vec2 coarse(Vec2 point)
{
    return vec2_snap(vec2(tame(point.x), tame(point.y)), 0x1p-10f);
}

static void draw(DebugFrame *debug, const char *layer, Figure figure, Vec2 a, Vec2 b)
{
    if (debug && debug->drawings_count < MAX_DRAWINGS) {
        Drawing *drawing = &debug->drawings[debug->drawings_count++];
        *drawing = (Drawing){.figure = figure, .a = coarse(a), .b = coarse(b)};
        COPY_TEXT(drawing->layer, layer);
    }
}

void debug_line(DebugFrame *debug, const char *layer, Vec2 from, Vec2 to)
{
    draw(debug, layer, FIGURE_LINE, from, to);
}

void debug_circle(DebugFrame *debug, const char *layer, Vec2 centre, float radius)
{
    draw(debug, layer, FIGURE_CIRCLE, centre, vec2(radius, radius));
}

void debug_box(DebugFrame *debug, const char *layer, Box box)
{
    draw(debug, layer, FIGURE_BOX, box.centre, box.half);
}

void debug_value(DebugFrame *debug, const char *name, float value)
{
    if (debug && debug->values_count < MAX_READINGS) {
        Reading *reading = &debug->values[debug->values_count++];
        *reading = (Reading){.value = tame(value)};
        COPY_TEXT(reading->name, name);
    }
}

void debug_reason(DebugFrame *debug, uint32_t robot, const char *text)
{
    if (debug && debug->reasons_count < MAX_REASONS) {
        Reason *reason = &debug->reasons[debug->reasons_count++];
        *reason = (Reason){.robot = robot};
        COPY_TEXT(reason->text, text);
    }
}

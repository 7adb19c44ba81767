/* Drawings, values and reasons, which the console shows and the recorder keeps. A step is given a
 * frame 25 times a second and NULL otherwise. Every call accepts NULL, and drops what will not
 * fit. */
#pragma once

#include "libshared/math/box.h"
#include "schemas/frames.h"

void debug_line(DebugFrame *debug, const char *layer, Vec2 from, Vec2 to);
void debug_circle(DebugFrame *debug, const char *layer, Vec2 centre, float radius);
void debug_box(DebugFrame *debug, const char *layer, Box box);
void debug_value(DebugFrame *debug, const char *name, float value);
void debug_reason(DebugFrame *debug, uint32_t robot, const char *text);

/* A contact sheet of planned scenes. */
#pragma once

#include "services/cli/plan/trial.h"

#include <stdio.h>

/* Only the first scenes of a file are drawn. */
enum {
    SVG_SCENES = 24
};

void svg_begin(FILE *file, const Course *common, int scene_count);
void svg_add(FILE *file, int index, double id, const Course *scene, const Trial *trial);
void svg_end(FILE *file);

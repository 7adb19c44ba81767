/* A contact sheet of trials: each with its path, its pheromone, and how its search converged. */
#pragma once

#include "services/cli/plan/trial.h"

#include <stdio.h>

/* Only the first trials are drawn. */
constexpr int SVG_PANELS = 24;

typedef struct {
    FILE *file;
    /* What each panel shows. */
    Box view;
    /* Or NULL, for scenes. */
    const Atlas *atlas;
    int panels, drawn;
} Sheet;

/* False if the path holds anything but an earlier sheet. */
bool svg_may_replace(const char *path);

void svg_begin(Sheet *sheet);

/* On a map, only the scene's start and target are used. */
void svg_add(Sheet *sheet, const char *title, const Course *scene, const Trial *trial);
void svg_end(const Sheet *sheet);

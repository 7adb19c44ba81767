/* The planner's inner loops. kernels.c is compiled twice, for AVX2 and for any processor, and both
 * give the same bits. */
#pragma once

#include "services/planner/search/course.h"

constexpr int BATCH = 2 * LANES;

/* Moves to solve side by side. */
typedef struct {
    float dx[BATCH], dy[BATCH], vx[BATCH], vy[BATCH];
    /* The results. */
    float change_s[BATCH], duration_s[BATCH];
} MoveBatch;

/* What a trajectory runs into. */
typedef struct {
    /* In seconds, to add to its duration: a little for entering a margin, much for contact. */
    float penalty;
    /* When it first makes contact, or INFINITY. */
    float contact_s;
} Risk;

typedef struct {
    const char *name;
    void (*solve)(MoveBatch *batch, Limits limits);
    /* Gives up, with some larger penalty, once the penalty is past `enough`. */
    Risk (*assess)(const Course *course, const Trajectory *trajectory, float enough);
    /* Samples a trajectory from some time on, and sets all but yields_from_s. */
    void (*trace)(Trace *out, const Trajectory *trajectory, float from_s);
} Kernels;

extern const Kernels KERNELS_PORTABLE;

/* The fastest that this processor runs. */
const Kernels *kernels_best(void);

/* A small linear fit that takes its equations one at a time, in constant memory. */
#pragma once

constexpr int MAX_UNKNOWNS = 8;

/* Zero, with `unknowns` set, has no equations yet. */
typedef struct {
    int unknowns;
    /* The upper triangle of the normal equations, with the values as one more column. */
    double sums[MAX_UNKNOWNS + 1][MAX_UNKNOWNS + 1];
} LeastSquares;

/* Adds: row · answer = value, give or take `doubt`. */
void fit_add(LeastSquares *fit, const float row[MAX_UNKNOWNS], float value, float doubt);

/* Adds: one unknown = value, give or take `doubt`. */
void fit_assume(LeastSquares *fit, int unknown, float value, float doubt);

/* Returns the sum of the squared misses, each in units of its doubt. If the equations do not settle
 * the answer, that is infinite and the answer is zeros. */
float fit_solve(const LeastSquares *fit, float answer[MAX_UNKNOWNS]);

#include "libshared/math/least_squares.h"

#include <math.h>
#include <string.h>

void fit_add(LeastSquares *fit, const float row[MAX_UNKNOWNS], float value, float doubt)
{
    const int n = fit->unknowns;
    const double weight = 1 / ((double)doubt * (double)doubt);
    for (int i = 0; i < n; i++) {
        if (row[i] != 0) {
            const double scaled = weight * (double)row[i];
            for (int j = i; j < n; j++) {
                fit->sums[i][j] += scaled * (double)row[j];
            }
            fit->sums[i][n] += scaled * (double)value;
        }
    }
    fit->sums[n][n] += weight * (double)value * (double)value;
}

void fit_assume(LeastSquares *fit, int unknown, float value, float doubt)
{
    float row[MAX_UNKNOWNS] = {0};
    row[unknown] = 1;
    fit_add(fit, row, value, doubt);
}

float fit_solve(const LeastSquares *fit, float answer[MAX_UNKNOWNS])
{
    const int n = fit->unknowns;
    LeastSquares work = *fit;
    memset(answer, 0, MAX_UNKNOWNS * sizeof *answer);
    for (int pivot = 0; pivot < n; pivot++) {
        if (!(work.sums[pivot][pivot] > 1e-12 * fit->sums[pivot][pivot])) {
            return INFINITY;
        }
        const double inverse = 1 / work.sums[pivot][pivot];
        for (int i = pivot + 1; i <= n; i++) {
            const double share = work.sums[pivot][i] * inverse;
            for (int j = i; j <= n; j++) {
                work.sums[i][j] -= share * work.sums[pivot][j];
            }
        }
    }
    for (int i = n; i-- > 0;) {
        for (int j = i + 1; j < n; j++) {
            work.sums[i][n] -= work.sums[i][j] * work.sums[j][n];
        }
        work.sums[i][n] /= work.sums[i][i];
        answer[i] = (float)work.sums[i][n];
    }
    return (float)fmax(work.sums[n][n], 0);
}

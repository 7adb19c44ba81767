#include "services/world/onboard/belief.h"

Belief belief_start(Blend mean, Blend doubts)
{
    Belief belief = {0};
    for (int i = 0; i < UNKNOWNS; i++) {
        belief.mean[i] = mean.of[i];
        belief.covariance[i][i] = square(doubts.of[i]);
    }
    return belief;
}

static void add_outer(Belief *belief, Blend blend, float weight)
{
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int j = 0; j < UNKNOWNS; j++) {
            belief->covariance[i][j] += blend.of[i] * blend.of[j] * weight;
        }
    }
}

void belief_blur(Belief *belief, Blend deviation)
{
    add_outer(belief, deviation, 1);
}

void belief_couple(Belief *belief, int to, int from, float factor)
{
    for (int i = 0; i < UNKNOWNS; i++) {
        belief->covariance[to][i] += factor * belief->covariance[from][i];
    }
    for (int i = 0; i < UNKNOWNS; i++) {
        belief->covariance[i][to] += factor * belief->covariance[i][from];
    }
}

static float dot(const float *a, const float *b)
{
    float sum = 0;
    for (int i = 0; i < UNKNOWNS; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static Blend spread(const Belief *belief, Blend blend)
{
    Blend out;
    for (int i = 0; i < UNKNOWNS; i++) {
        out.of[i] = dot(belief->covariance[i], blend.of);
    }
    return out;
}

float belief_variance(const Belief *belief, Blend blend)
{
    return maxf(dot(spread(belief, blend).of, blend.of), 0);
}

void belief_correct(Belief *belief, Blend blend, float surprise, float doubt)
{
    /* A detector that claims perfection would leave nothing of a float's precision. */
    const float prior = belief_variance(belief, blend);
    const float variance = prior + maxf(square(doubt), maxf(1e-3f * prior, 1e-6f));
    const Blend gain = spread(belief, blend);
    for (int i = 0; i < UNKNOWNS; i++) {
        belief->mean[i] += gain.of[i] * surprise / variance;
    }
    add_outer(belief, gain, -1 / variance);
}

static float misfit_along(const Belief *belief, Vec2 point, Vec2 way, float doubt)
{
    return square(vec2_dot(vec2_sub(point, belief_place(belief)), way)) /
           (belief_variance(belief, (Blend){{way.x, way.y}}) + square(doubt) + 1e-6f);
}

float belief_misfit(const Belief *belief, const Spot *spot)
{
    return misfit_along(belief, spot->point, spot->ray, spot->along_doubt) +
           misfit_along(belief, spot->point, vec2_left(spot->ray), spot->across_doubt);
}

static void see_along(Belief *belief, Vec2 point, Vec2 way, float doubt)
{
    belief_correct(belief, (Blend){{way.x, way.y}},
                   vec2_dot(vec2_sub(point, belief_place(belief)), way), doubt);
}

void belief_see(Belief *belief, const Spot *spot)
{
    const float discount = 1 / sqrtf(spot->confidence);
    see_along(belief, spot->point, spot->ray, spot->along_doubt * discount);
    see_along(belief, spot->point, vec2_left(spot->ray), spot->across_doubt * discount);
}

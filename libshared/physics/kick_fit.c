#include "libshared/physics/kick_fit.h"

#include "libshared/math/least_squares.h"
#include "libshared/math/scalar.h"

#define LONGEST_SLIDE_S 1.0f
#define SHORTEST_SLIDE_S 0.15f
#define SHORTEST_ROLL_S 0.6f

constexpr int FEWEST_SAMPLES = 12;
constexpr int NARROWINGS = 12;

/* The unknowns: where and how fast the run began, and the two decelerations. */
enum {
    START,
    SPEED,
    SLIDE,
    ROLL,
    UNKNOWNS
};

/* With the moment at which rolling starts given, the rest is linear. */
static float fit_with(const Run *run, float slid_s, float *answer)
{
    LeastSquares fit = {UNKNOWNS};
    for (uint32_t i = 0; i < run->count; i++) {
        const float t = run->time_s[i];
        const float rolled = square(maxf(t - slid_s, 0)) / 2;
        fit_add(&fit, (float[MAX_UNKNOWNS]){1, t, rolled - t * t / 2, -rolled}, run->distance[i],
                1);
    }
    /* Too weak to move a phase that was seen; they only settle one that was not. */
    fit_assume(&fit, SLIDE, 3, 3000);
    fit_assume(&fit, ROLL, 0.3f, 100);
    return fit_solve(&fit, answer);
}

KickFit kick_fit(const Run *run)
{
    if (run->count < FEWEST_SAMPLES) {
        return (KickFit){.residual = INFINITY};
    }
    const float last_s = run->time_s[run->count - 1];
    float answer[MAX_UNKNOWNS];
    /* A golden-section search. Its two inner points are mirror images in the bracket. */
    float low_s = run->time_s[1];
    float high_s = minf(last_s, LONGEST_SLIDE_S);
    float slid_s = low_s + 0.382f * (high_s - low_s);
    float least = fit_with(run, slid_s, answer);
    for (int i = 0; i < NARROWINGS; i++) {
        float other_s = low_s + high_s - slid_s;
        const float misses = fit_with(run, other_s, answer);
        if (misses < least) {
            least = misses;
            other_s = slid_s;
            slid_s = low_s + high_s - other_s;
        }
        *(other_s < slid_s ? &low_s : &high_s) = other_s;
    }
    KickFit fit = {.residual = sqrtf(fit_with(run, slid_s, answer) / (float)run->count)};
    fit.kick_speed = answer[SPEED];
    fit.slide_deceleration = answer[SLIDE];
    fit.roll_deceleration = answer[ROLL];
    fit.roll_fraction = 1 - answer[SLIDE] * slid_s / maxf(answer[SPEED], 0.1f);
    fit.shows_slide = slid_s > run->time_s[0] + SHORTEST_SLIDE_S &&
                      last_s > slid_s + SHORTEST_SLIDE_S && answer[SLIDE] > 1 &&
                      answer[SLIDE] < 20 && fit.roll_fraction > 0.4f && fit.roll_fraction < 0.9f;
    fit.shows_roll = last_s > slid_s + SHORTEST_ROLL_S && answer[ROLL] > 0.05f && answer[ROLL] < 1;
    return fit;
}

#include "services/radio/controller.h"

/* Error and rate are each scaled to -6..6, where seven triangular sets peak at the even numbers. A
 * value belongs to the set of greatest membership, so the rules are a table of sets. */
enum {
    NB,
    NM,
    NS,
    ZO,
    PS,
    PM,
    PB,
    SETS
};

typedef struct {
    float proportional, integral, derivative;
} Factors;

/* By the error's size, and by whether it is shrinking, steady or growing. A large error gets high
 * Kp, low Kd and no Ki; a medium one less Kp; a small one high Kp and Ki. */
static const Factors TUNING[PB - ZO + 1][3] = {
    {{1.4f, 2.0f, 1.0f}, {1.4f, 2.0f, 1.0f}, {1.4f, 2.0f, 1.2f}},
    {{1.2f, 0.0f, 1.2f}, {1.3f, 1.5f, 1.0f}, {1.4f, 1.5f, 1.2f}},
    {{1.0f, 0.0f, 1.2f}, {1.1f, 0.5f, 1.0f}, {1.2f, 1.0f, 1.0f}},
    {{1.3f, 0.0f, 0.5f}, {1.5f, 0.0f, 0.5f}, {1.5f, 0.0f, 0.5f}},
};

/* The pure fuzzy controller's output. Rows are the error, and columns its rate. */
static const signed char OUTPUT[SETS][SETS] = {
    {NB, NB, NB, NB, NB, NM, NS}, {NB, NB, NM, NM, NM, NS, ZO}, {NB, NM, NS, NS, NS, ZO, PS},
    {NM, NS, ZO, ZO, ZO, PS, PM}, {NS, ZO, PS, PS, PS, PM, PB}, {ZO, PS, PM, PM, PM, PB, PB},
    {PS, PM, PB, PB, PB, PB, PB},
};

static int set_of(float value, float large)
{
    return (int)(clampf(value / large, -1, 1) * (PB - ZO) + (float)ZO + 0.5f);
}

static Factors tuned(int error_set, int rate_set)
{
    const int size = error_set < ZO ? ZO - error_set : error_set - ZO;
    const int growth = error_set < ZO ? ZO - rate_set : rate_set - ZO;
    return TUNING[size][growth == 0 ? 1 : growth > 0 || size == 0 ? 2 : 0];
}

float controller_step(Control control, const Gains *gains, float *learned, float error, float rate,
                      float step_s)
{
    const int error_set = set_of(error, gains->large_error);
    const int rate_set = set_of(rate, gains->large_rate);
    if (control == CONTROL_FUZZY) {
        return gains->proportional * gains->large_error *
               (float)(OUTPUT[error_set][rate_set] - ZO) / (PB - ZO);
    }
    const Factors factors =
        control == CONTROL_FUZZY_PID ? tuned(error_set, rate_set) : (Factors){1, 1, 1};
    *learned = clampf(*learned + factors.integral * gains->integral * error * step_s,
                      -gains->most_learned, gains->most_learned);
    return factors.proportional * gains->proportional * error + *learned +
           factors.derivative * gains->derivative * rate;
}

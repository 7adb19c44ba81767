#include "services/world/lag.h"

/* The measure is taken up when it is off by more than this, and kept until it is off by half. */
#define CLEARLY_OFF_S 0.02f
/* Robots that do not follow their commands say nothing about the delay. */
#define LEAST_GAIN 0.6f
/* The world's instant must not jump, or run backwards. */
#define FASTEST_CHANGE 0.2f
#define DELAY_GRID_S 0x1p-10f

/* The fit is solved when it has this many moves, and then halved. Eleven robots that are all
 * driving make a hundred a second. */
constexpr int MOVES_PER_FIT = 200;

void lag_step(Lag *lag, const RobotParams *params, float elapsed_s)
{
    if (lag->fit.moves >= MOVES_PER_FIT) {
        const Delay delay = delay_solve(&lag->fit);
        delay_fade(&lag->fit);
        if (delay.known && delay.gain > LEAST_GAIN) {
            const float weight = lag->measured_s > 0 ? 0.5f : 1;
            lag->measured_s =
                snap(maxf(lag->measured_s + weight * (delay.delay_s - lag->measured_s), 0.001f),
                     DELAY_GRID_S);
        }
    }
    const float off_s = lag->measured_s - params->command_delay_s;
    lag->differs = params->learn_delay && lag->measured_s > 0 &&
                   fabsf(off_s) > CLEARLY_OFF_S / (lag->differs ? 2.0f : 1.0f);
    const float most_s = FASTEST_CHANGE * elapsed_s;
    lag->extra_s += clampf((lag->differs ? off_s : 0) - lag->extra_s, -most_s, most_s);
}

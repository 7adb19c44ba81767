#pragma once
/* One kick by an opponent in the simulator, watched through vision and world. */

#include "schemas/frames.h"

typedef struct {
    /* Frames that showed the moving ball, up to the one in which the kick was counted; 0 if never.
     */
    int frames_to_detect;
    bool taken_for_chip;
    /* For a chip, at the top of its flight, and at its first bounce for where it will be 0.3 s on.
     */
    float landing_error, bounce_error;
} KickTrial;

/* The place, direction and speed (2 to 6.5 m/s) come from the seed. */
KickTrial kick_trial(const Params *params, uint32_t seed, bool chip);

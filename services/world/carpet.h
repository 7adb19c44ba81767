/* How the ball moves on this carpet: as the config or the cameras' geometry says, then refined by
 * each clean flat kick. */
#pragma once

#include "libshared/physics/kick_fit.h"
#include "services/world/ball_track.h"

typedef struct {
    BallModel given, model;
    /* The kick being followed, by one camera. */
    Touch kick;
    Nanos blow_ns;
    uint32_t camera;
    Vec2 origin;
    bool following;
    Run run;
    /* The last clean kick, and how many there have been. */
    KickFit fit;
    Touch fitted;
    uint32_t fits;
} Carpet;

/* Forgets what was learned whenever what is given changes. */
void carpet_take(Carpet *carpet, BallModel geometry, const BallParams *params);

/* Call with each sighting of the match ball, once its track has it. */
void carpet_watch(Carpet *carpet, const BallTrack *ball, Exposure exposure, Vec2 position,
                  bool learn);

#include "services/world/carpet.h"

#define LEARNING 0.15f
#define LARGEST_RESIDUAL 0.005f
#define SLOWEST_FOLLOWED 0.2f

/* A parameter of 0 leaves the geometry's value. */
static float configured_or(float geometry, float parameter, float least)
{
    return parameter > 0 ? maxf(parameter, least) : geometry;
}

void carpet_take(Carpet *carpet, BallModel geometry, const BallParams *params)
{
    BallModel given = geometry;
    given.slide_deceleration =
        configured_or(given.slide_deceleration, params->slide_deceleration, 0.1f);
    given.roll_deceleration =
        configured_or(given.roll_deceleration, params->roll_deceleration, 0.01f);
    given.roll_fraction = configured_or(given.roll_fraction, params->roll_fraction, 0.1f);
    const BallModel *before = &carpet->given;
    /* After a restart nothing has been given yet, and the model is the one learned before it. */
    const bool changed = before->roll_fraction > 0
                             ? before->slide_deceleration != given.slide_deceleration ||
                                   before->roll_deceleration != given.roll_deceleration ||
                                   before->roll_fraction != given.roll_fraction
                             : carpet->model.roll_fraction == 0;
    const BallModel kept = changed || !params->learn ? given : carpet->model;
    carpet->given = carpet->model = given;
    carpet->model.slide_deceleration = kept.slide_deceleration;
    carpet->model.roll_deceleration = kept.roll_deceleration;
    carpet->model.roll_fraction = kept.roll_fraction;
}

static void approach(float *value, float measured)
{
    *value += LEARNING * (clampf(measured, *value / 2, *value * 2) - *value);
}

static void finish_run(Carpet *carpet, bool learn)
{
    carpet->following = false;
    const KickFit fit = kick_fit(&carpet->run);
    if (!(fit.residual < LARGEST_RESIDUAL)) {
        return;
    }
    carpet->fit = fit;
    carpet->fitted = carpet->kick;
    carpet->fits++;
    if (learn && fit.shows_slide) {
        approach(&carpet->model.slide_deceleration, fit.slide_deceleration);
        approach(&carpet->model.roll_fraction, fit.roll_fraction);
    }
    if (learn && fit.shows_roll) {
        approach(&carpet->model.roll_deceleration, fit.roll_deceleration);
    }
}

void carpet_watch(Carpet *carpet, const BallTrack *ball, Exposure exposure, Vec2 position,
                  bool learn)
{
    Run *run = &carpet->run;
    carpet->following &= !ball->flight.chipped;
    /* The kick's own first sightings may still move its time, or count as touches. */
    const bool begun = run->count > 2;
    const bool met = ball->touch.time_ns == exposure.capture_ns ||
                     (ball->blow.sightings == 1 && ball->blow.time_ns != carpet->blow_ns);
    if (carpet->following && begun &&
        (met || run->count == MAX_RUN_SAMPLES ||
         vec2_length(ball->track.filter.velocity) < SLOWEST_FOLLOWED)) {
        finish_run(carpet, learn);
    }
    if (ball->kick.time_ns > carpet->kick.time_ns) {
        carpet->kick = ball->kick;
        carpet->blow_ns = ball->blow.time_ns;
        carpet->camera = exposure.camera;
        carpet->origin = position;
        carpet->following = true;
        run->count = 0;
    }
    if (carpet->following && exposure.camera == carpet->camera) {
        run->time_s[run->count] = seconds(exposure.capture_ns - carpet->blow_ns);
        run->distance[run->count++] = vec2_distance(position, carpet->origin);
    }
}

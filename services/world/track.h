/* One object, followed through several cameras.
 *
 * Cameras disagree by centimetres where they overlap, which a plain filter would take for motion.
 * So a track follows one camera, its anchor, and learns how far each other camera is from that.
 * When the anchor loses sight, another takes over, and the track slides across to its view without
 * any change of velocity. */
#pragma once

#include "schemas/frames.h"
#include "services/world/kalman.h"

/* A camera frame's identity and times. */
typedef struct {
    uint32_t camera;
    Nanos capture_ns, arrival_ns;
    /* The deviation of its positions, for things at rest. */
    float noise;
} Exposure;

/* Blur, and what is left of the clock's jitter, grow with speed. */
static inline float exposure_noise(Exposure exposure, float speed)
{
    return sqrtf(square(exposure.noise) + square(0.0002f * speed));
}

typedef struct {
    Vec2 offset;
    Nanos seen_ns;
} CameraView;

typedef struct {
    Kalman filter;
    CameraView views[MAX_CAMERAS];
    uint32_t anchor;
    /* 0 for a track that is not in use. */
    uint32_t sightings;
    /* When its first and latest sightings arrived. */
    Nanos born_ns, seen_ns;
} Track;

Track track_start(Exposure exposure, Vec2 position, float speed_doubt, Wander wander);

/* How far a sighting is from where the track expects this camera to show it. */
Vec2 track_surprise(const Track *track, Exposure exposure, Vec2 position);

/* Whether this camera has only just begun to see what another is following. */
bool track_is_new_to(const Track *track, Exposure exposure);

/* Takes in a sighting. Advance the filter to the exposure first. */
void track_correct(Track *track, Exposure exposure, Vec2 position);

/* The variance, along each axis, that a sighting's surprise should have. */
float track_variance(const Track *track, Exposure exposure);

constexpr int CONFIRMING_SIGHTINGS = 3;

/* One stray sighting is not an object. */
static inline bool track_is_confirmed(const Track *track)
{
    return track->sightings >= CONFIRMING_SIGHTINGS;
}

#include "services/world/track.h"

/* A camera that has missed a few frames running has lost sight. */
#define VIEW_LASTS (70 * MILLISECOND)
#define LARGEST_OFFSET 0.1f
/* Shares of each sighting. */
#define OFFSET_LEARNING 0.2f
#define HANDOVER_SLIDE 0.25f

static bool is_watching(const Track *track, uint32_t camera, Nanos time)
{
    return track->views[camera].seen_ns != 0 && time - track->views[camera].seen_ns < VIEW_LASTS;
}

Track track_start(Exposure exposure, Vec2 position, float speed_doubt, Wander wander)
{
    Track track = {
        .filter = kalman_start(exposure.capture_ns, position, exposure.noise, speed_doubt, wander),
        .anchor = exposure.camera,
        .sightings = 1,
        .born_ns = exposure.arrival_ns,
        .seen_ns = exposure.arrival_ns};
    track.views[exposure.camera].seen_ns = exposure.capture_ns;
    return track;
}

Vec2 track_surprise(const Track *track, Exposure exposure, Vec2 position)
{
    const Vec2 surprise =
        vec2_sub(position, kalman_position_at(&track->filter, exposure.capture_ns));
    return is_watching(track, exposure.camera, exposure.capture_ns)
               ? vec2_sub(surprise, track->views[exposure.camera].offset)
               : surprise;
}

bool track_is_new_to(const Track *track, Exposure exposure)
{
    return !is_watching(track, exposure.camera, exposure.capture_ns) &&
           is_watching(track, track->anchor, exposure.capture_ns);
}

static void slide_towards_anchor(Track *track)
{
    const Vec2 slide = vec2_scale(track->views[track->anchor].offset, HANDOVER_SLIDE);
    track->filter.position = vec2_add(track->filter.position, slide);
    for (int camera = 0; camera < MAX_CAMERAS; camera++) {
        track->views[camera].offset = vec2_sub(track->views[camera].offset, slide);
    }
}

/* Another camera's offset is itself uncertain, so its word counts for less. */
static float noise_of(const Track *track, Exposure exposure)
{
    const float noise = exposure_noise(exposure, vec2_length(track->filter.velocity));
    return exposure.camera == track->anchor ? noise : 4 * noise;
}

float track_variance(const Track *track, Exposure exposure)
{
    return track->filter.covariance[POSITION][POSITION] + square(noise_of(track, exposure));
}

void track_correct(Track *track, Exposure exposure, Vec2 position)
{
    CameraView *view = &track->views[exposure.camera];
    const Vec2 surprise = track_surprise(track, exposure, position);
    if (track_is_new_to(track, exposure)) {
        view->offset = vec2_limit(surprise, LARGEST_OFFSET);
    } else {
        if (!is_watching(track, exposure.camera, exposure.capture_ns)) {
            view->offset = vec2(0, 0);
        }
        if (!is_watching(track, track->anchor, exposure.capture_ns)) {
            track->anchor = exposure.camera;
        }
        kalman_correct(&track->filter, exposure.capture_ns, surprise, noise_of(track, exposure));
        if (exposure.camera == track->anchor) {
            slide_towards_anchor(track);
        } else {
            view->offset =
                vec2_limit(vec2_along(view->offset, surprise, OFFSET_LEARNING), LARGEST_OFFSET);
        }
    }
    view->seen_ns = exposure.capture_ns;
    track->seen_ns = exposure.arrival_ns;
    track->sightings++;
}
